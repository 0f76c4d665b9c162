#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/schema/model.hpp"

namespace judge::gen {

/// The fields that an expression may use: those before `end`, in `block` or a block around it.
struct Scope {
  Model& model;
  std::size_t block = 0;
  std::size_t end = 0;
  /// In a condition on each element, the field whose places it goes through.
  const Node* listed = nullptr;

  /// What is known at the start of the node.
  static Scope before(Model& model, const Node& node) {
    return {model, model.block_of(node.id), node.id};
  }
  /// What is known in the node's block by now, while the model is being built.
  static Scope after(Model& model, const Node& node) {
    return {model, model.block_of(node.id), model.nodes.size()};
  }

  /// The field, the running value, or the repeat whose index has that name, or null.
  Node* find(std::string_view name) const;
  std::vector<std::string> names() const;
};

bool is_name(std::string_view text);
bool is_name_character(char c);

}  // namespace judge::gen
