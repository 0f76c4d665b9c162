#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "generators/draft/facts/sequences.hpp"
#include "generators/draft/facts/tokens.hpp"
#include "generators/draft/layout/layout.hpp"

namespace judge::gen::drafting {

/// How a quantity compares with an earlier field, its partner.
struct Relation {
  /// The quantity less the partner.
  Extremes gap;
  /// How often the two have differed, and what the quantity was the last time.
  std::size_t misses = 0;
  Int last_miss = 0;
};

/// A value or a length, over all tests.
struct Quantity {
  Extremes range;
  std::size_t count = 0;
  /// One for each of the field's partners.
  std::vector<Relation> relations;
  bool has_zero = false;
  bool has_odd = false;
  bool has_even = false;
  /// The most that it adds up to in one test.
  Int greatest_total = 0;
  /// Its least value in each test where it occurs.
  std::vector<Int> least_by_test;
};

/// A single value, a list, a line of text, or the number of a repeat's round.
struct FieldFacts {
  std::size_t item = 0;
  bool is_list = false;
  /// Earlier fields. One that is no integer stands for its length.
  std::vector<std::size_t> partners;
  TokenFacts tokens;
  /// If the field is the number of a round, `count` is the number of rounds.
  Quantity value;
  Quantity length;
  Quantity count;
  /// What holds of the elements of one list, or of the characters of one token.
  SequenceFacts within;
  /// What holds of the field's values over all rounds of the repeat around it.
  SequenceFacts across;
  /// The characters that come exactly once in every token, and in all rounds together.
  Characters once_within = ~Characters{0};
  Characters once_across = ~Characters{0};
  bool is_symmetric = true;
  /// The characters at the edges of its rounds, if those are the rows of a grid.
  Characters border = 0;
};

struct ItemFacts {
  /// The fields of each shape. Most items have one shape.
  std::vector<std::vector<std::size_t>> shapes;
  /// The rest is for a repeat of one line. Its rounds are compared by their hashes.
  SequenceFacts rounds;
  /// What holds of the rounds as the edges of a graph. Empty if the first two fields cannot be
  /// vertices.
  std::optional<GraphFacts> graph{std::in_place};
  /// For each partner of the first field: whether the edges always connect that many vertices.
  std::vector<bool> connects;
  /// For each of those partners: whether the edges always touch at least three quarters of that
  /// many vertices.
  std::vector<bool> touches_most;
};

/// What holds in all tests, once they are read by one layout.
struct Facts {
  Layout layout;
  std::size_t tests = 0;
  std::deque<FieldFacts> fields;
  std::vector<ItemFacts> items;

  std::size_t field_at(const Ref& ref) const { return items[ref.item].shapes[0][ref.place]; }
  /// The fields of the repeat's line, if it holds nothing else. Otherwise null.
  const std::vector<std::size_t>* only_line_of(std::size_t repeat) const;
};

/// Gathers facts from one test after another, and keeps none of the tests.
class Observer : private Watcher {
 public:
  explicit Observer(Layout layout);

  /// False if the test does not fit the layout. The facts are then of no use.
  bool read(const Lines& test);
  const Facts& facts() const { return facts_; }

 private:
  /// What a quantity has been in this test.
  struct Running {
    Int total = 0;
    Int least = unbounded;
  };

  /// What a field has been lately.
  struct Recent {
    Int latest = 0;
    Running value;
    Running length;
    Running count;
    /// The rest is since the start of the repeat around it.
    std::vector<Int> column;
    std::vector<Int> cells;
    Tally characters;
  };

  void on_line(std::size_t item, std::size_t shape, std::string_view text) override;
  void on_round(std::size_t repeat, std::size_t round) override;
  void on_repeat_end(std::size_t repeat, std::size_t rounds) override;

  const std::vector<std::size_t>& fields_of(std::size_t item, std::size_t shape);
  void read_single(std::size_t id, std::string_view token);
  void read_list(std::size_t id, std::string_view text);
  void measure(const FieldFacts& field, Quantity& quantity, Running& running, Int value);
  void end_rounds(std::size_t id, std::size_t rounds);
  void end_edges(std::size_t repeat);

  Facts facts_;
  Matcher matcher_;
  std::vector<Recent> recent_;
  /// For each item, the innermost repeat around it.
  std::vector<std::optional<std::size_t>> holders_;
  std::vector<Int> round_hashes_;
  std::vector<Int> sequence_;
};

}  // namespace judge::gen::drafting
