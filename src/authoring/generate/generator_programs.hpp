#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/memo.hpp"
#include "engine/run/execute.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::authoring {

/// The programs that a recipe or a test names, each built when first needed. Any thread may call
/// it.
class GeneratorPrograms {
 public:
  GeneratorPrograms(Engine& engine, const Problem& problem) : engine_(engine), problem_(problem) {}

  /// What the entry's program prints. Throws if it does not compile or fails.
  std::string run(const gen::RecipeEntry& entry, const std::vector<std::string>& args);
  /// What the test's `made_by` prints, or writes to its `made_as`.
  std::string input_of(const Test& test);

 private:
  std::shared_ptr<const Program> build(const gen::RecipeEntry& entry);
  const Program& program_of(const gen::RecipeEntry& entry);
  engine::Execution start(const gen::RecipeEntry& entry, const std::vector<std::string>& args,
                          const std::string& collect);

  Engine& engine_;
  const Problem& problem_;
  engine::Memo<std::string, std::shared_ptr<const Program>> programs_;
  engine::Memo<std::vector<std::string>, std::vector<File>> written_;
};

}  // namespace judge::authoring
