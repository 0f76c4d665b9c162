// Guesses are made anew in each round, from all rulings so far. A rule that fits the first few
// refusals by chance is thus replaced once an input that breaks it passes, or one that keeps it is
// refused and another rule explains them all.

#include "authoring/draft/tighten.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "authoring/draft/draws.hpp"
#include "base/strings.hpp"

namespace judge::authoring {
namespace {

using gen::drafting::Finding;
using gen::drafting::Guess;
using gen::drafting::Question;

constexpr size_t inputs_for_a_sample = 60;
constexpr size_t most_rounds_of_guessing = 10;

std::vector<Guess> guesses_of(const std::vector<Finding>& findings) {
  return transformed(findings, [](const Finding& finding) { return finding.guess; });
}

std::vector<Guess> all_but(std::vector<Guess> guesses, size_t place) {
  guesses.erase(guesses.begin() + static_cast<std::ptrdiff_t>(place));
  return guesses;
}

/// Where most inputs are refused anyway, any rule seems to be one that the validators demand. This
/// tells whether so many refusals in a row could be that.
bool may_be_chance(const Finding& finding, double share_refused) {
  // It is small because thousands of rules have had their chance.
  constexpr double least_chance = 1e-5;
  return std::pow(share_refused, static_cast<double>(finding.support)) > least_chance;
}

}  // namespace

std::optional<gen::Schema> Tightener::schema_with(const Guesses& guesses) const {
  return schema_from(*drafter_.draft({decisions_.layout, decisions_.answers, guesses}));
}

void Tightener::teach(const std::map<std::string, bool>& rulings) {
  // Thousands of rules take seconds to try on a long input. While short ones are refused, they
  // show what is missing just as well.
  constexpr size_t longest_short_input = 20'000;
  const bool short_ones_suffice = std::ranges::any_of(rulings, [](const auto& ruling) {
    return !ruling.second && ruling.first.size() <= longest_short_input;
  });
  // The valid inputs come first, since they leave fewer rules to try on the others.
  for (const bool wanted : {true, false}) {
    for (const auto& [input, is_valid] : rulings) {
      if (is_valid == wanted && (input.size() <= longest_short_input || !short_ones_suffice))
        guesser_->learn(input, is_valid);
    }
  }
}

size_t Tightener::ask_about(const std::vector<std::string>& inputs) {
  std::vector<std::string> unknown = inputs;
  std::erase_if(unknown, [&](const std::string& input) { return rulings_.contains(input); });
  const Rulings passes = validators_.try_inputs(unknown);
  std::map<std::string, bool> news;
  for (size_t place = 0; place < passes.size(); ++place) news[unknown[place]] = passes[place];
  if (guesser_) teach(news);
  rulings_.merge(news);
  return static_cast<size_t>(std::ranges::count_if(inputs, [&](const std::string& input) {
    const auto ruling = rulings_.find(input);
    return ruling != rulings_.end() && !ruling->second;
  }));
}

Tightener::Sample Tightener::sample(const Guesses& guesses) {
  const std::optional<gen::Schema> schema = schema_with(guesses);
  if (!schema) return {};
  const TrialInputs drawn = trial_inputs(*schema, seed_++, inputs_for_a_sample);
  if (drawn.inputs.empty() || (drawn.failed > 0 && !guesses.empty())) return {};
  return {true,
          static_cast<double>(ask_about(drawn.inputs)) / static_cast<double>(drawn.inputs.size())};
}

/// A rule that the tests have suggested is better than a guess, if it explains all refusals. The
/// scores of drafts are too rough to show a rule that few inputs break.
void Tightener::state_left_out_rule() {
  const gen::Schema loose = *schema_with({});
  std::vector<std::pair<std::string_view, bool>> allowed;
  for (const auto& [input, is_valid] : rulings_) {
    if (loose.accepts(input)) allowed.emplace_back(input, is_valid);
  }
  const auto valid = static_cast<size_t>(
      std::ranges::count(allowed, true, &std::pair<std::string_view, bool>::second));
  if (valid == allowed.size() || 2 * valid < allowed.size()) return;
  const gen::drafting::Draft draft = *drafter_.draft(decisions_);
  for (const Question& question : draft.questions) {
    if (question.kind != Question::Kind::rule) continue;
    gen::drafting::Decisions stricter = decisions_;
    stricter.answers[question.key] = {Question::holds};
    const std::optional<gen::Schema> schema = schema_from(*drafter_.draft(stricter));
    const auto agrees = [&](const auto& ruling) {
      return schema->accepts(ruling.first) == ruling.second;
    };
    if (!schema || !std::ranges::all_of(allowed, agrees)) continue;
    const gen::drafting::Decisions before = std::exchange(decisions_, stricter);
    if (const Sample tried = sample({}); tried.can_be_drawn && tried.share_refused == 0) return;
    decisions_ = before;
  }
}

void Tightener::challenge(const Guesses& guesses, size_t place) {
  const std::optional<gen::Schema> tight = schema_with(guesses);
  const std::optional<gen::Schema> loose = schema_with(all_but(guesses, place));
  if (tight && loose) ask_about(inputs_between(*tight, *loose, {}, seed_++));
}

size_t Tightener::culprit_among(const Guesses& guesses) const {
  for (size_t place = guesses.size(); place-- > 1;) {
    const std::optional<gen::Schema> schema = schema_with(all_but(guesses, place));
    if (schema && trial_inputs(*schema, seed_ - 1, inputs_for_a_sample).failed == 0) return place;
  }
  return 0;
}

Tightener::Guesses Tightener::guess() {
  // The last guesses with which inputs could be drawn, and how those fared.
  Guesses standing;
  double share_refused = 1;
  Guesses challenged;
  for (size_t round = 0; round < most_rounds_of_guessing; ++round) {
    const Guesses guesses = guesses_of(guesser_->findings());
    if (std::ranges::is_permutation(guesses, standing)) break;
    const Sample tried = sample(guesses);
    if (!tried.can_be_drawn) {
      if (guesses.empty()) return {};
      guesser_->rule_out(guesses[culprit_among(guesses)]);
      continue;
    }
    standing = guesses;
    share_refused = tried.share_refused;
    for (size_t place = 0; place < guesses.size(); ++place) {
      if (contains(challenged, guesses[place])) continue;
      challenged.push_back(guesses[place]);
      challenge(guesses, place);
    }
    // A rule that few inputs break may not have shown itself yet.
    if (share_refused == 0) share_refused = sample(guesses).share_refused / 2;
  }
  // The last rulings may have refuted a guess, or given it more support.
  std::vector<Finding> findings = guesser_->findings();
  std::erase_if(findings, [&](const Finding& finding) {
    return !contains(standing, finding.guess) || may_be_chance(finding, share_refused);
  });
  return guesses_of(findings);
}

gen::drafting::Decisions Tightener::tightened(gen::drafting::Decisions decisions) {
  decisions_ = {decisions.layout, decisions.answers};
  guesser_.reset();
  const Sample tried = sample(decisions.guesses);
  if (!tried.can_be_drawn) return decisions;
  const bool guesses_suffice = !decisions.guesses.empty() && tried.share_refused == 0;
  if (!guesses_suffice) state_left_out_rule();
  const gen::Schema schema = *schema_with({});
  const auto is_wrongly_allowed = [&](const auto& ruling) {
    return !ruling.second && schema.accepts(ruling.first);
  };
  if (std::ranges::none_of(rulings_, is_wrongly_allowed)) return decisions_;
  if (guesses_suffice) return decisions;
  guesser_.emplace(schema, drafter_.examples());
  teach(rulings_);
  return {decisions_.layout, decisions_.answers, guess()};
}

}  // namespace judge::authoring
