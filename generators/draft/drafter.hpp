// Drafts a schema from tests, in three steps that each have a folder.
//
// `layout` searches a few short tests for the lines and repeats that fit them, and for what counts
// each. `facts` then reads every test by such a layout, and keeps what holds in all of them.
// `write` weighs those facts and turns them into YAML. Where the tests cannot decide, it asks a
// Question, which a caller that can run the package's programs may answer. Such a caller can also
// have `guess` find the rules that a draft lacks, from the inputs that a validator refuses.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generators/draft/facts/facts.hpp"
#include "generators/draft/layout/search.hpp"
#include "generators/draft/questions.hpp"
#include "generators/schema/schema.hpp"

namespace judge::gen::drafting {

/// A test is held in memory while it is read. Beside it, each of its lines takes about 70 bytes,
/// and each value in a list about 40.
constexpr std::size_t largest_example = std::size_t{64} << 20;
/// The Drafter passes over a test with more, and the draft says so.
constexpr std::size_t most_example_lines = 3'000'000;

/// A test's input. Equal ones would count twice as evidence.
struct Example {
  std::size_t size = 0;
  std::function<std::string()> read;
};

class Drafter {
 public:
  /// There must be at least one.
  explicit Drafter(std::vector<Example> examples);

  /// How many layouts there are to choose from. The first is the likeliest, and fits every test.
  std::size_t layouts() const { return layouts_.size(); }
  /// Empty if some test does not fit that layout.
  std::optional<Draft> draft(const Decisions& decisions = {});
  /// Those on which the drafts rest, the shortest first.
  const std::vector<Example>& examples() const { return examples_; }

 private:
  struct Candidate {
    FoundLayout found;
    bool is_read = false;
    /// Null if some test does not fit.
    std::unique_ptr<Observer> observer;
  };

  void drop_tall_examples();
  void choose_samples();
  void search();
  /// Returns the first test that does not fit.
  std::optional<std::size_t> observe(Candidate& candidate);
  bool is_sound(std::size_t layout);
  void prefer_shapes();

  /// The shortest first.
  std::vector<Example> examples_;
  /// How many had too many lines.
  std::size_t tall_examples_ = 0;
  /// The texts on which layouts are sought.
  std::vector<std::string> samples_;
  std::vector<Candidate> layouts_;
};

/// Empty for a draft that no input can meet, or that passes the limits of a schema.
std::optional<Schema> schema_from(const Draft& draft);

}  // namespace judge::gen::drafting
