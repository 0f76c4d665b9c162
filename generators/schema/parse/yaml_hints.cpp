#include "generators/schema/parse/yaml_hints.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/node.hpp"
#include "base/yaml/text.hpp"
#include "generators/schema/parse/scope.hpp"

namespace judge::gen {
namespace {

/// Fails on a line whose pattern is in no quotes, or in double quotes with a backslash.
void explain_pattern(std::string_view line, Location where) {
  constexpr std::string_view key = "pattern:";
  const size_t start = line.find(key);
  if (start == line.npos) return;
  const std::string_view value = trim(line.substr(start + key.size()));
  if (value.starts_with('\'') || value.starts_with('{')) return;
  if (value.find_first_of(value.starts_with('"') ? "\\" : "[{") == value.npos) return;
  where.column = static_cast<int>(start) + 1;
  throw Error(where, "YAML has its own use for the brackets or backslashes of this pattern",
              R"(Put the pattern in single quotes, as in {pattern: '[A-Z]\d{3}'}.)");
}

/// Fails on a line whose comment swallows a closing brace, or that groups digits with commas.
void explain_broken_line(const std::string& line, Location where) {
  using std::ranges::count;
  const size_t hash = line.find(" #");
  const std::string_view before = std::string_view(line).substr(0, hash);
  if (count(before, '"') % 2 == 1 || count(before, '\'') % 2 == 1) return;
  if (hash != std::string::npos && count(before, '{') > count(before, '}') &&
      count(line, '{') <= count(line, '}')) {
    where.column = static_cast<int>(hash) + 2;
    throw Error(where, "YAML takes everything from this # on as a comment",
                "Quote the value, as in {string: \"#.\"}.");
  }
  if (const size_t comma = before.find(",000,000"); comma != std::string::npos) {
    where.column = static_cast<int>(comma) + 1;
    throw Error(where, "YAML splits this number at the comma", "Write it as 1000000 or 10^6.");
  }
}

std::string split_after(std::string_view start) {
  return fmt::format("YAML splits this value at the comma after '{}'", printable_line(start, 60));
}

void check_commas(const Yaml& value) {
  if (value.is_list()) {
    for (const Yaml& item : value.items()) check_commas(item);
  }
  if (!value.is_map()) return;
  const Yaml* previous = nullptr;
  for (const auto& [key, each] : value.entries()) {
    if (value.is_flow() && !each && previous != nullptr && previous->is_scalar()) {
      const std::string& start = previous->text();
      const bool is_open = contains(start, '(') && !start.ends_with(')');
      if (is_open || !is_name(key.text())) {
        previous->fail(
            split_after(start),
            !is_open && is_digit(key.text()[0])
                ? "Write numbers without commas, and decimals with a point; else quote the value."
                : "Quote the value, as in {int: \"1..min(n, 10)\"}.");
      }
    }
    // The YAML parser keeps a comma between digits as a decimal comma. That is right for a real,
    // but not in {string: 0,1}.
    if (value.is_flow() && each.is_scalar() && !each.is_quoted() && contains(each.text(), ',') &&
        (!contains(split_words("real float double"), key.text()) || contains(each.text(), '('))) {
      each.fail(split_after(split(each.text(), ',').front()),
                "Write decimals with a point; else quote the value.");
    }
    check_commas(each);
    previous = &each;
  }
}

Yaml parse_or_explain(const std::string& text, const std::string& file) {
  try {
    return Yaml::parse(text, file);
  } catch (const Error& error) {
    int number = 0;
    for (const std::string& line : split_lines(text)) {
      explain_broken_line(line, {file, ++number});
      if (number == error.where().line) explain_pattern(line, {file, number});
    }
    throw;
  }
}

}  // namespace

Yaml parse_with_hints(const std::string& text, const std::string& file) {
  Yaml root = parse_or_explain(text, file);
  check_commas(root);
  return root;
}

Yaml with_decimal_points(const Yaml& bounds) {
  if (!bounds.is_scalar() || contains(bounds.text(), '(')) return bounds;
  if (contains(bounds.text(), ',') && !contains(bounds.text(), "..")) {
    bounds.fail(fmt::format("'{}' may be a range or one number", printable_line(bounds.text(), 60)),
                "Write a range as 0..100, and one number with a point, as 0.5.");
  }
  Yaml::Node node{.kind = Yaml::Node::Kind::scalar,
                  .where = bounds.where(),
                  .text = bounds.text(),
                  .quoted = bounds.is_quoted()};
  for (size_t at = 0; at < node.text.size(); ++at) {
    if (is_decimal_comma(bounds.text(), at)) node.text[at] = '.';
  }
  return Yaml(std::make_shared<Yaml::Node>(std::move(node)));
}

Yaml with_entries(const Yaml& source, const std::vector<std::pair<std::string, Yaml>>& entries) {
  using Kind = Yaml::Node::Kind;
  Yaml::Node map{.kind = Kind::map, .where = source.where()};
  for (const auto& [key, value] : entries) {
    const Yaml::Node name{.kind = Kind::scalar, .where = value.where(), .text = key};
    map.entries.push_back({Yaml(std::make_shared<Yaml::Node>(name)), value});
  }
  return Yaml(std::make_shared<Yaml::Node>(std::move(map)));
}

}  // namespace judge::gen
