#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "generators/draft/questions.hpp"
#include "generators/draft/write/roles.hpp"

namespace judge::gen::drafting {

/// A rule that no test breaks.
struct Claim {
  /// What the rule is about: a field's name, or a term such as len(s).
  std::string subject;
  Belief belief = Belief::far_fetched;
  /// It follows "In every test, ": "a is sorted".
  std::string in_words;
  /// The rule as a schema spells it: "sorted: true".
  std::string in_schema;
  /// What stands in its place without the rule, if anything does.
  std::string otherwise;
  /// Whether leaving the rule out lets others be stated in its place.
  bool has_other_form = false;
  /// The edits that state the rule and take it back, where it takes more than swapping `in_schema`
  /// and `otherwise`. They follow "If it is a rule, " and "If it is chance, ".
  std::string to_state;
  std::string to_drop;

  Topic topic() const { return {subject, in_schema}; }
};

/// Lowers a sure belief to a likely one. Tests often follow some rules that the problem does not
/// have, such as an order in a list.
inline Belief never_sure(Belief belief) { return std::min(belief, Belief::likely); }

/// What the parts of the writer share: the facts, the answers, and what has been asked so far.
class Desk {
 public:
  Desk(const Facts& known, const Decisions& decisions)
      : facts(known),
        roles(assign_roles(known)),
        answers_(decisions.answers),
        guesses_(decisions.guesses) {}

  /// Whether the draft states the rule.
  bool believes(const Claim& claim);
  /// Adds the rule to a field's options if the draft states it.
  bool offer(const Claim& claim, std::vector<std::string>& options);
  /// Adds a condition to the list if the draft states it. The list belongs under `key`, such as
  /// "require".
  void offer_condition(Claim claim, const char* key, std::vector<std::string>& conditions);
  std::size_t ask(Question question);
  /// The guesses that go in that place. Each gets a remark.
  std::vector<std::string> guessed(const std::string& field, Guess::Place place);
  /// Adds the guesses that go among a field's keys, after its conditions on each element.
  void finish_field(const std::string& field, std::vector<std::string> each,
                    std::vector<std::string>& options);
  /// A sentence for the report, and for a comment above the next item.
  void doubt(const std::string& sentence);
  /// Takes back the remark on a rule, since a stricter rule has taken its place.
  void withdraw(const Claim& claim);
  /// The remarks since the last call. Those that are doubts now go into the draft's report too.
  std::vector<std::string> take_comments();

  const std::string& name(std::size_t field) const { return roles[field].name; }
  /// The field's name in an expression. From then on, the field counts as used.
  std::string term(std::size_t field);
  std::string expression(const Count& count);
  bool is_used(std::size_t field) const { return used_.contains(field); }
  /// The stem, with a number if it has been given out before.
  std::string new_name(const std::string& stem);

  const Facts& facts;
  const std::vector<Role> roles;
  Draft draft;
  /// Pairs of fields of which the draft bounds the first by the second.
  std::set<std::pair<std::size_t, std::size_t>> bounded;

 private:
  struct Remark {
    std::string sentences;
    /// The key of the question that it is about, if any.
    Topic key;
    bool is_doubt = true;
  };

  const Answers& answers_;
  const std::vector<Guess>& guesses_;
  std::vector<Remark> remarks_;
  std::set<std::size_t> used_;
  std::multiset<std::string> stems_;
};

/// The expression, in quotes if YAML needs them.
std::string yaml_expression(const std::string& expression);
/// "n - 1" is written "n-1".
std::string plus(const std::string& term, Int offset);

}  // namespace judge::gen::drafting
