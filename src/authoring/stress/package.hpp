#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/generate/generator_programs.hpp"
#include "engine/engine.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::authoring {

/// What a stress test needs of a package, read once. None of it depends on whether the secret data
/// has been generated. Any thread may use it.
class StressPackage {
 public:
  /// A hand-written test, or a literal case of the recipe.
  struct WrittenTest {
    /// For a literal case, this has no input or answer path.
    Test test;
    const gen::RecipeEntry* literal = nullptr;
    std::size_t size = 0;
  };

  /// The test whose arguments apply to an input, or else why the input is not valid.
  struct Admission {
    const Test* settings = nullptr;
    std::string objection;
  };

  /// `bounds` are as for a StressTester, and narrow the schema.
  StressPackage(Engine& engine, const Problem& problem, std::vector<std::string> bounds = {});

  Engine& engine() const { return engine_; }
  const Problem& problem() const { return problem_; }
  const std::optional<gen::Schema>& schema() const { return schema_; }
  const std::vector<std::string>& bounds() const { return bounds_; }
  bool is_within_bounds(std::string_view input) const {
    return bounds_.empty() || schema_->accepts(input);
  }
  const gen::Recipe& recipe() const { return recipe_; }
  GeneratorPrograms& generators() { return generators_; }

  /// Whether there is a schema or a generator program.
  bool makes_inputs() const;
  void require_new_inputs(std::string_view preamble = {}) const;
  /// What the package lacks for shrinking, and how to get it. The text ends a sentence that starts
  /// "Shrinking needs". Call it only if `schema()` is empty.
  std::string need_for_shrinking() const;

  /// The hand-written tests and the literal cases, shortest first.
  const std::vector<WrittenTest>& written_tests() const { return written_; }
  /// The recipe's tests, by name.
  const std::map<std::string, Test>& planned_tests() const { return planned_; }
  /// The recipe's generator entries that take a seed, each with the settings of its group.
  const std::vector<std::pair<const gen::RecipeEntry*, Test>>& seeded_programs() const {
    return seeded_;
  }
  /// Every valid input, simplest first. Throws if there is no schema, or if there are too many
  /// inputs.
  const std::vector<std::string>& all_inputs();

  /// Asks the input validators whether the input is valid. If `settings` is null, the input gets
  /// the settings of the last secret group that allows it.
  Admission admit(const std::string& input, const Test* settings) const;

 private:
  struct Group {
    std::optional<gen::Schema> schema;
    Test settings;
  };

  void read_recipe();
  void read_hand_written();
  void read_tests();
  void borrow_generators();
  void add_group(std::optional<gen::Schema> schema, Test settings);
  std::string objection_to(const std::string& input, const Test& settings) const;

  Engine& engine_;
  const Problem& problem_;
  std::vector<std::string> bounds_;
  std::optional<gen::Schema> schema_;
  gen::Recipe recipe_;
  /// The commands that made the tests, each with a seed as a further argument.
  std::deque<gen::RecipeEntry> borrowed_;
  GeneratorPrograms generators_;
  std::vector<WrittenTest> written_;
  std::map<std::string, Test> planned_;
  std::vector<std::pair<const gen::RecipeEntry*, Test>> seeded_;
  /// In reverse order, because a new input takes the settings of the last group that allows it.
  std::vector<Group> groups_;
  engine::Memo<bool, std::vector<std::string>> all_inputs_;
};

}  // namespace judge::authoring
