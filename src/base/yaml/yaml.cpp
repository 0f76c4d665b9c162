#include "base/yaml/yaml.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/yaml/node.hpp"

namespace judge::inline base {

Yaml::operator bool() const { return node_->kind != Node::Kind::null; }
bool Yaml::is_scalar() const { return node_->kind == Node::Kind::scalar; }
bool Yaml::is_list() const { return node_->kind == Node::Kind::list; }
bool Yaml::is_map() const { return node_->kind == Node::Kind::map; }
bool Yaml::is_quoted() const { return node_->quoted; }
bool Yaml::is_flow() const { return node_->flow; }
const Location& Yaml::where() const { return node_->where; }

const std::vector<Yaml>& Yaml::items() const {
  // The empty list is static, because the node of a missing key is destroyed with its temporary
  // Yaml, before a loop over yaml["key"].items() starts.
  static const std::vector<Yaml> none;
  if (!*this) return none;
  if (!is_list()) fail_expecting("a list", "Write [a, b], or one '- item' on each line.");
  return node_->items;
}

const std::vector<Yaml::Entry>& Yaml::entries() const {
  static const std::vector<Entry> none;
  if (!*this) return none;
  if (!is_map()) {
    fail_expecting("keys with values", "Write 'key: value', with a space after the colon.");
  }
  return node_->entries;
}

Yaml Yaml::operator[](std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text() == key) return entry.value;
  }
  return Yaml(std::make_shared<Node>(Node{.where = where(), .key = std::string(key)}));
}

Yaml Yaml::required(std::string_view key) const {
  Yaml value = (*this)[key];
  if (!value) {
    value.fail(fmt::format("'{}' is missing", key), fmt::format("Add '{}:' with a value.", key));
  }
  return value;
}

void Yaml::allow_keys(const std::vector<std::string>& known) const {
  for (const Entry& entry : entries()) {
    const std::string& key = entry.key.text();
    if (contains(known, key)) continue;
    std::string remedy = suggest(key, known);
    if (contains(key, ':')) {
      remedy = "Put a space after the colon.";
    } else if (is_flow() && !entry.value && &entry != &entries().front()) {
      remedy =
          "In braces, a comma ends a value. If this is part of a value, put that value in quotes.";
    }
    entry.key.fail(fmt::format("unknown key '{}'", printable_line(key, 60)), remedy);
  }
}

const std::string& Yaml::text() const {
  if (!is_scalar()) fail_expecting("text", "Write one value, in quotes if it holds : # [ or {.");
  return node_->text;
}

std::vector<std::string> Yaml::texts() const {
  if (is_scalar()) return {text()};
  std::vector<std::string> all;
  for (const Yaml& item : items()) all.push_back(item.text());
  return all;
}

bool Yaml::boolean() const {
  const std::string word = to_lower(node_->text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  fail_expecting("true or false", "Write one of the two.");
}

std::int64_t Yaml::integer() const {
  if (const auto value = parse_integer(node_->text)) return *value;
  fail_expecting("a whole number", "Write digits only, such as 1000.");
}

double Yaml::number() const {
  if (const auto value = parse_number(node_->text)) return *value;
  fail_expecting("a number", "Write it like 1000 or 2.5.");
}

Duration Yaml::duration() const {
  if (const auto value = parse_duration(node_->text); value && value->count() > 0) return *value;
  fail_expecting("a time above zero", "Write it with its unit, such as 2s or 500ms.");
}

Bytes Yaml::bytes() const {
  if (const auto value = parse_bytes(node_->text); value && value->count > 0) return *value;
  fail_expecting("a size above zero", "Write it with its unit, such as 256MiB.");
}

void Yaml::fail(const std::string& message, const std::string& remedy) const {
  throw Error(where(), message, remedy);
}

void Yaml::fail_expecting(std::string_view expected, const std::string& remedy) const {
  std::string found = "nothing";
  if (is_scalar()) found = fmt::format("'{}'", printable_line(node_->text, 60));
  if (is_list()) found = "a list";
  if (is_map()) found = "keys with values";
  const std::string subject =
      node_->key.empty() ? "" : fmt::format(" for '{}'", printable_line(node_->key));
  fail(fmt::format("expected {}{}, but found {}", expected, subject, found), remedy);
}

}  // namespace judge::inline base
