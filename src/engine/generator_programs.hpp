#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/memo.hpp"
#include "generators/recipe.hpp"

namespace judge {

/// The programs that a recipe names, each built when first needed. Any thread may call it.
class GeneratorPrograms {
 public:
  GeneratorPrograms(Engine& engine, const Problem& problem) : engine_(engine), problem_(problem) {}

  /// What the entry's program prints. Throws if it does not compile or fails.
  std::string run(const gen::RecipeEntry& entry, const std::vector<std::string>& args);

 private:
  std::shared_ptr<const Program> build(const gen::RecipeEntry& entry);

  Engine& engine_;
  const Problem& problem_;
  Memo<std::string, std::shared_ptr<const Program>> programs_;
};

}  // namespace judge
