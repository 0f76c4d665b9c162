// Adds a case to a recipe. Writing the file with yaml-cpp would drop the author's comments, so the
// text is edited, and then parsed again as a check.

#include "generators/recipe/text.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::gen {
namespace {

size_t offset_of(const std::string& text, const Location& where) {
  size_t offset = 0;
  for (int line = 1; line < where.line; ++line) offset = text.find('\n', offset) + 1;
  return offset + static_cast<size_t>(where.column) - 1;
}

/// Where the block list whose first dash is at `start` ends, before the comments that follow it.
size_t end_of_list(const std::string& text, size_t start, size_t indent) {
  size_t end = text.find('\n', start) + 1;
  for (size_t line = end; line < text.size();) {
    const size_t next = text.find('\n', line) + 1;
    const size_t depth = text.find_first_not_of(' ', line) - line;
    const std::string_view content = trim(std::string_view(text).substr(line, next - line));
    const bool is_item = depth == indent && (content == "-" || content.starts_with("- "));
    if (!content.empty() && (depth > indent || is_item)) {
      end = next;
    } else if (!content.empty() && !content.starts_with('#')) {
      break;
    }
    line = next;
  }
  return end;
}

std::string with_case(std::string text, const Yaml& list, const std::string& entry,
                      const std::string& note) {
  const size_t start = offset_of(text, list.where());
  if (list.is_flow()) {
    return text.insert(text.find('[', start) + 1,
                       "{" + entry + (list.items().empty() ? "}" : "}, "));
  }
  const auto indent = static_cast<size_t>(list.where().column) - 1;
  return text.insert(end_of_list(text, start, indent),
                     fmt::format("{}- {}{}\n", std::string(indent, ' '), entry, note));
}

std::vector<std::string> secret_literals(const Recipe& recipe) {
  std::vector<std::string> inputs;
  for (const RecipeGroup& group : recipe.groups) {
    for (const RecipeEntry& entry : group.entries) {
      if (group.folder != "sample" && entry.kind == RecipeEntry::Kind::literal) {
        inputs.push_back(entry.input);
      }
    }
  }
  std::ranges::sort(inputs);
  return inputs;
}

}  // namespace

std::string yaml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '\n') {
      quoted += "\\n";
    } else if (c == '"' || c == '\\') {
      quoted += {'\\', c};
    } else if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') {
      quoted += fmt::format("\\x{:02X}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + "\"";
}

std::string add_literal_case(const std::string& recipe, const std::string& file,
                             const std::optional<Schema>& schema, std::string input,
                             std::string_view comment) {
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  if (schema) schema->validate(input, "the new case");
  const std::string entry = "input: " + yaml_quoted(input);
  const std::string note = comment.empty() ? "" : "  # " + printable_line(comment);
  std::string text = decode_text(recipe).text;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';

  const Recipe before = Yaml::parse(text, file) ? Recipe::parse(text, file, schema) : Recipe{};
  std::vector<std::string> expected = secret_literals(before);
  if (contains(expected, input)) return recipe;
  expected.insert(std::ranges::upper_bound(expected, input), input);

  std::optional<Yaml> list;
  bool has_secret_cases = false;
  for (const RecipeGroup& group : before.groups) {
    if (group.folder == "sample") continue;
    has_secret_cases = true;
    if (group.list && (!group.schema || group.schema->accepts(input))) list = group.list;
  }
  if (has_secret_cases && !list) {
    throw Error({file}, "no group with cases has bounds that allow the new case",
                "Add a group without bounds.");
  }
  text = list ? with_case(text, *list, entry, note)
              : fmt::format("{}cases:\n  - {}{}\n", text, entry, note);

  bool is_right = false;
  try {
    is_right = secret_literals(Recipe::parse(text, file, schema)) == expected;
  } catch (const Error&) {
    is_right = false;
  }
  if (!is_right) {
    throw Error({file}, "cannot add a case to a recipe that is laid out like this",
                "Add it by hand: - " + shorten(entry, 200));
  }
  if (contains(recipe, "\r\n")) text = replace_all(text, "\n", "\r\n");
  if (text.size() > largest_typed_file.count) {
    throw Error({file},
                "the new case would make this file larger than " + to_string(largest_typed_file),
                "Keep so large an input as a hand-written test in data/secret/.");
  }
  return text;
}

}  // namespace judge::gen
