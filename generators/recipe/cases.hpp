#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "generators/draw/edges.hpp"
#include "generators/recipe/recipe.hpp"

namespace judge::gen {

struct Case {
  /// The path below data/ without an extension: "secret/small/random-001".
  std::string name;
  const RecipeGroup* group = nullptr;
  const RecipeEntry* entry = nullptr;
  /// Empty where a program is to print it.
  std::string input;
  /// The arguments of the entry's program.
  std::vector<std::string> args;
  std::optional<EdgeCase> edge;
  std::uint64_t seed = 0;
};

/// Draws another input for a case that a validator has refused. `turn` counts from 1. The result is
/// empty for a literal or a program's case, and where no input can be drawn.
std::optional<std::string> draw_again(const Case& test, std::size_t turn);

/// A recipe's cases, one at a time, as all together may not fit in memory. A case's bytes depend on
/// its own entry, its group's name and bounds, the seed and the schema, and on nothing else.
class CaseStream {
 public:
  /// The recipe must outlive the stream and the cases.
  explicit CaseStream(const Recipe& recipe);

  /// The next case, or nothing after the last. It skips an edge case or a random case whose input
  /// the same entry has already given.
  std::optional<Case> next();
  /// The names of all cases that may come. Call this before the first call of next().
  std::vector<std::string> names() const;
  /// Notes for the author on the cases taken so far: those that could not be drawn, are far smaller
  /// than was asked, or are not the worst case that was asked for.
  std::vector<std::string> notes() const;

 private:
  struct Slot {
    Case test;
    std::size_t index = 0;
  };

  void add_slots(const RecipeGroup& group, const RecipeEntry& entry);
  bool fill(Slot& slot);
  void compare_size(const Case& test, std::size_t size, bool has_given_up);
  void check_worst_cases(const Case& test);

  std::uint64_t seed_;
  std::vector<Slot> slots_;
  std::size_t next_ = 0;
  std::set<std::pair<const RecipeEntry*, Digest>> given_;
  std::vector<std::string> undrawn_;
  struct Sizes {
    const RecipeEntry* entry = nullptr;
    /// The Drawn::size of an input that is as large as the entry asks, if one could be drawn.
    std::optional<std::size_t> full;
    std::vector<std::string> short_cases;
  };
  std::vector<Sizes> sizes_;
  /// The cases in which a worst-case shape of an entry has too little effect.
  struct Harmless {
    const RecipeEntry* entry = nullptr;
    Shaping shaping;
    std::vector<std::string> cases;
  };
  std::vector<Harmless> harmless_;
};

/// A program entry's arguments, with {seed} and {index} filled in. {seed} is below 2^31.
std::vector<std::string> program_args(const RecipeEntry& entry, std::uint64_t seed,
                                      std::size_t index);

}  // namespace judge::gen
