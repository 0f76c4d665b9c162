#include "generators/schema/parse/scope.hpp"

#include "base/strings.hpp"

namespace judge::gen {
namespace {

/// What expressions in the scope call the node, or nothing.
std::string_view visible_name(const Scope& scope, const Node& node) {
  if (node.kind == Kind::repeat && scope.model.is_inside(scope.block, node.id)) {
    return node.index_name;
  }
  const bool has_value = node.is_field() || node.kind == Kind::running;
  if (has_value && scope.model.is_inside(scope.block, scope.model.block_of(node.id))) {
    return node.name;
  }
  return {};
}

}  // namespace

Node* Scope::find(std::string_view name) const {
  for (size_t id = 0; id < end && !name.empty(); ++id) {
    if (visible_name(*this, model.nodes[id]) == name) return &model.nodes[id];
  }
  return nullptr;
}

std::vector<std::string> Scope::names() const {
  std::vector<std::string> all;
  for (size_t id = 0; id < end; ++id) {
    const std::string_view name = visible_name(*this, model.nodes[id]);
    if (!name.empty()) all.emplace_back(name);
  }
  if (listed != nullptr) all.push_back(listed->index_name);
  if (listed != nullptr && listed->kind == Kind::grid) all.push_back(listed->column_name);
  return all;
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_character);
}

bool is_name_character(char c) { return c == '_' || is_digit(c) || is_ascii_letter(c); }

}  // namespace judge::gen
