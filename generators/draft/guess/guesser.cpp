#include "generators/draft/guess/guesser.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/strings.hpp"
#include "generators/draft/plain_text.hpp"
#include "generators/draft/write/bounds.hpp"
#include "generators/schema/rules.hpp"
#include "generators/schema/spacing.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t most_findings = 8;
/// Every candidate is tried on the tests up to this size, and only the best on the others.
constexpr size_t largest_quick_test = 2000;
constexpr size_t candidates_for_long_tests = 48;

std::optional<Input> read_if_accepted(const Schema& schema, std::string_view text) {
  try {
    return read(schema, text, "");
  } catch (const Error&) {
    return {};
  }
}

/// What expressions know of a field once it has been read.
void set_variable(Variable& variable, const Node& field, const Span& span) {
  const std::vector<Int>& values = span.values;
  variable.elements.clear();
  variable.value = field.kind == Kind::scalar ? values.front() : std::ssize(values);
  if (field.kind == Kind::scalar || field.has_edges()) return;
  variable.width = std::max<size_t>(span.columns, 1);
  variable.value /= variable.width;
  variable.sum = std::accumulate(values.begin(), values.end(), Int{0});
  if (values.empty()) return;
  variable.least = std::ranges::min(values);
  variable.greatest = std::ranges::max(values);
  if (field.notation == Notation::word) return;
  for (const Int value : values) variable.elements.push_back(as_element(field, value));
}

}  // namespace

std::optional<Int> Guesser::Candidate::least_limit() const {
  if (!measure.has_free_limit) return greatest <= 0 ? std::optional<Int>(0) : std::nullopt;
  return magnitude(greatest) <= largest_value ? std::optional(greatest) : std::nullopt;
}

Guesser::Guesser(Schema draft, const std::vector<Example>& tests)
    : draft_(std::move(draft)), tests_(tests) {
  for (Measure& measure : measures_for(draft_.model())) candidates_.push_back({std::move(measure)});
  const auto tests_up_to = [&](size_t size) {
    return static_cast<size_t>(
        std::ranges::count_if(tests_, [&](const Example& test) { return test.size <= size; }));
  };
  // With no test to refute most candidates, the right one would be lost among them.
  const size_t at_least = std::min<size_t>(tests_up_to(50 * largest_quick_test), 2);
  learn_tests(open_candidates(), std::max(tests_up_to(largest_quick_test), at_least));
}

std::vector<size_t> Guesser::open_candidates() const {
  std::vector<size_t> open;
  for (size_t id = 0; id < candidates_.size(); ++id) {
    if (candidates_[id].greatest < 0 || candidates_[id].least_limit()) open.push_back(id);
  }
  return open;
}

std::vector<Int> Guesser::measure(const Input& input, const std::vector<size_t>& candidates) {
  const std::vector<Node>& nodes = draft_.model().nodes;
  std::vector<std::vector<size_t>> places_by_field(nodes.size());
  for (size_t place = 0; place < candidates.size(); ++place)
    places_by_field[candidates_[candidates[place]].measure.field].push_back(place);

  std::vector<Int> greatest(candidates.size(), -unbounded);
  std::vector<Variable> variables(nodes.size());
  for (const Span& span : input.choices) {
    const Node& node = nodes[span.node];
    if (node.kind == Kind::repeat) variables[node.id].value = 0;
    if (node.kind == Kind::block) ++variables[node.parent].value;
    if (!node.is_field()) continue;
    set_variable(variables[node.id], node, span);
    Moment moment(node, span, variables);
    for (const size_t place : places_by_field[node.id]) {
      const Measure& measure = candidates_[candidates[place]].measure;
      if (measure.has_free_limit || greatest[place] <= 0)
        greatest[place] = std::max(greatest[place], measure.take(moment));
    }
  }
  return greatest;
}

void Guesser::learn(const std::string& input, bool is_valid) {
  const std::optional<Input> read = read_if_accepted(draft_, input);
  if (!read) return;
  const std::vector<size_t> open = open_candidates();
  const std::vector<Int> values = measure(*read, open);
  for (size_t place = 0; place < open.size(); ++place) {
    Candidate& candidate = candidates_[open[place]];
    if (is_valid) {
      candidate.greatest = std::max(candidate.greatest, values[place]);
    } else {
      candidate.in_invalid.push_back(values[place]);
    }
  }
  if (!is_valid) ++invalid_inputs_;
}

void Guesser::learn_tests(const std::vector<size_t>& candidates, size_t end) {
  for (size_t test = 0; test < end; ++test) {
    std::vector<size_t> due = candidates;
    std::erase_if(due, [&](size_t id) {
      const Candidate& candidate = candidates_[id];
      return candidate.tests_seen != test || (candidate.greatest > 0 && !candidate.least_limit());
    });
    if (due.empty()) continue;
    const std::string text = as_plain_text(tests_[test].read());
    std::optional<Input> input = read_if_accepted(draft_, text);
    if (!input) input = read_if_accepted(draft_, respaced(draft_, text).value_or(text));
    const std::vector<Int> values = measure(input.value_or(Input{}), due);
    for (size_t place = 0; place < due.size(); ++place) {
      Candidate& candidate = candidates_[due[place]];
      candidate.greatest = std::max(candidate.greatest, values[place]);
      ++candidate.tests_seen;
    }
  }
}

std::vector<size_t> Guesser::broken_by(const Pick& pick) const {
  std::vector<size_t> inputs;
  const std::vector<Int>& values = candidates_[pick.candidate].in_invalid;
  for (size_t input = 0; input < values.size(); ++input) {
    if (values[input] > pick.limit) inputs.push_back(input);
  }
  return inputs;
}

/// A limit is loosened to a likelier number where that lets in no invalid input. Tests often come
/// close to a round cap, and seldom to a floor of 1 or 2.
Int Guesser::limit_for(const Candidate& candidate, Int least) const {
  if (!candidate.measure.has_free_limit) return least;
  Int most = unbounded;
  for (const Int value : candidate.in_invalid) {
    if (value > least) most = std::min(most, value - 1);
  }
  if (least < 0) return Range{-2, 0}.contains(most) ? most : least;
  const Int round = round_up(least);
  return round <= most && round - least <= least / 10 ? round : least;
}

std::vector<Guesser::Pick> Guesser::proposals() const {
  std::vector<Pick> picks;
  for (size_t id = 0; id < candidates_.size(); ++id) {
    const Candidate& candidate = candidates_[id];
    const std::optional<Int> least = candidate.least_limit();
    if (!least) continue;
    const Pick pick{id, limit_for(candidate, *least)};
    if (!broken_by(pick).empty() && !contains(ruled_out_, candidate.measure.rule_for(pick.limit)))
      picks.push_back(pick);
  }
  return picks;
}

size_t Guesser::support_of(size_t place, const std::vector<Pick>& picks) const {
  std::vector<size_t> inputs = broken_by(picks[place]);
  for (size_t other = 0; other < picks.size(); ++other) {
    if (other == place) continue;
    const std::vector<Int>& values = candidates_[picks[other].candidate].in_invalid;
    std::erase_if(inputs, [&](size_t input) { return values[input] > picks[other].limit; });
  }
  return inputs.size();
}

/// It takes the rule that rules out the most inputs that are still allowed, and so on.
std::vector<Guesser::Pick> Guesser::cover(std::vector<Pick> proposals) const {
  std::vector<Pick> picks;
  std::vector<bool> is_ruled_out(invalid_inputs_);
  const auto gain_of = [&](const Pick& pick) {
    return std::ranges::count_if(broken_by(pick),
                                 [&](size_t input) { return !is_ruled_out[input]; });
  };
  while (picks.size() < most_findings && !proposals.empty()) {
    const auto gains = transformed(proposals, gain_of);
    const auto best = std::ranges::max_element(gains);
    if (*best == 0) break;
    const Pick pick = picks.emplace_back(proposals[static_cast<size_t>(best - gains.begin())]);
    for (const size_t input : broken_by(pick)) is_ruled_out[input] = true;
    std::erase_if(proposals, [&](const Pick& other) {
      return candidates_[pick.candidate].measure.excludes(candidates_[other.candidate].measure);
    });
  }
  // Later picks may have made an earlier one needless.
  for (size_t place = picks.size(); place-- > 0;) {
    if (support_of(place, picks) == 0)
      picks.erase(picks.begin() + static_cast<std::ptrdiff_t>(place));
  }
  return picks;
}

std::vector<Finding> Guesser::findings() {
  const auto is_checked = [&](const Pick& pick) {
    return candidates_[pick.candidate].tests_seen == tests_.size();
  };
  std::vector<Pick> all = proposals();
  std::vector<Pick> picks = cover(all);
  // The long tests take time to read, so the likeliest stand-ins are checked along with the picks.
  constexpr int most_readings = 3;
  for (int reading = 0; reading < most_readings && !std::ranges::all_of(picks, is_checked);
       ++reading) {
    std::erase_if(all, is_checked);
    std::ranges::stable_sort(all, std::greater(),
                             [&](const Pick& pick) { return broken_by(pick).size(); });
    all.resize(std::min(all.size(), candidates_for_long_tests));
    append(all, picks);
    std::set<size_t> due;
    for (const Pick& pick : all) due.insert(pick.candidate);
    learn_tests({due.begin(), due.end()}, tests_.size());
    picks = cover(all = proposals());
  }
  if (!std::ranges::all_of(picks, is_checked)) {
    std::erase_if(all, std::not_fn(is_checked));
    picks = cover(all);
  }
  std::vector<Finding> found;
  for (size_t place = 0; place < picks.size(); ++place) {
    const Pick& pick = picks[place];
    found.push_back(
        {candidates_[pick.candidate].measure.rule_for(pick.limit), support_of(place, picks)});
  }
  return found;
}

}  // namespace judge::gen::drafting
