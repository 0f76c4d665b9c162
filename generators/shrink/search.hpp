#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "base/hash.hpp"
#include "generators/draw/choices.hpp"
#include "generators/shrink/shrink.hpp"

namespace judge::gen {

/// Holds the simplest failing input so far, and tries edits of it.
class Search {
 public:
  Search(const Schema& schema, const std::string& input, const BatchTest& still_fails,
         const ShrinkOptions& options);

  const Model& model() const { return schema_.model(); }
  const Choices& best() const { return best_.choices; }
  const Node& node_at(std::size_t span) const { return model().nodes[best()[span].node]; }
  std::size_t improvements() const { return improvements_; }
  bool is_spent() const { return is_spent_; }
  Shrunk result() const { return {best_.text, runs_, !is_spent_}; }

  /// Changes a copy of the best choices, or returns false where it does not apply.
  using Edit = std::function<bool(std::size_t index, Choices& choices)>;

  /// Tries the edits from 0 to `count` - 1, and adopts the first that is simpler and still fails.
  /// Later edits may be run in the same batch, but count as runs only when their turn comes.
  std::optional<std::size_t> adopt_first(std::size_t count, const Edit& edit);
  /// Tries every edit once, and carries on with the next after it has adopted one.
  void adopt_each(std::size_t count, const Edit& edit);

 private:
  struct Candidate {
    std::size_t index = 0;
    Input input;
    Digest digest;
  };
  struct Outcome {
    bool fails = false;
    /// It was run, and has not been counted yet.
    bool is_uncounted = false;
  };

  std::optional<Candidate> make(std::size_t index, const Edit& edit) const;
  void run(const std::vector<Candidate>& candidates);
  bool has_budget();

  const Schema& schema_;
  const BatchTest& still_fails_;
  const ShrinkOptions& options_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();

  Input best_;
  std::vector<Int> best_ranks_;
  std::map<Digest, Outcome> outcomes_;
  std::size_t runs_ = 0;
  std::size_t work_left_;
  std::size_t improvements_ = 0;
  bool is_spent_ = false;
};

template <typename Items>
auto iterator_at(Items& items, std::size_t place) {
  return items.begin() + static_cast<std::ptrdiff_t>(place);
}

/// The index after the last span that the one at `index` holds.
std::size_t end_of(const Choices& choices, std::size_t index);
/// The spans directly inside the one at `index`.
std::vector<std::size_t> parts_of(const Choices& choices, std::size_t index);

/// How hard a pass tries. A quick one tries a few places for each length of run, and a thorough one
/// tries all.
enum class Effort { quick, thorough };

// The passes. None knows anything of a particular problem.
void delete_runs(Search& search, Effort effort);
void zero_runs(Search& search, Effort effort);
void simplify_fields(Search& search);
void lower_values(Search& search);
void lower_equal_values(Search& search);
void adjust_pairs(Search& search);
void try_edge_values(Search& search);
void sort_parts(Search& search);
void relabel_vertices(Search& search);

}  // namespace judge::gen
