#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "generators/draw/draw.hpp"

namespace judge::gen {

/// One item of a recipe's list, which stands for one test case or many.
struct RecipeEntry {
  enum class Kind { edges, random, literal, program };

  Kind kind = Kind::literal;
  /// The name of its one case, or the start of its cases' names. Never depends on other entries.
  std::string name;
  Location where;
  /// The schema, narrowed by the bounds of the group and of the entry.
  std::optional<Schema> schema;

  /// How many cases a random or a program entry makes. If it is set, their names end in a number.
  std::optional<std::size_t> count;
  Style style;
  /// Families, fields and names of edge cases. Empty for all.
  std::vector<std::string> edges;
  /// A literal's text.
  std::string input;
  /// A path below generators/, then its arguments, with {seed} and {index} still in them.
  std::vector<std::string> command;
};

struct RecipeGroup {
  /// Below data/: "sample", "secret" or "secret/small".
  std::string folder;
  Location where;
  std::optional<Schema> schema;
  /// The text of the folder's test_group.yaml, if it is to have one.
  std::optional<std::string> settings;
  std::vector<RecipeEntry> entries;
  /// The list that the entries were written in, if there is one.
  std::optional<Yaml> list;
};

/// The tests that a problem is to have: generators/tests.yaml.
struct Recipe {
  std::uint64_t seed = 0;
  std::vector<RecipeGroup> groups;

  /// Without a schema, only literals and programs can be used.
  static Recipe load(const std::filesystem::path& path, const std::optional<Schema>& schema);
  static Recipe parse(const std::string& text, const std::string& file,
                      const std::optional<Schema>& schema);
};

}  // namespace judge::gen
