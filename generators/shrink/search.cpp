#include "generators/shrink/search.hpp"

#include <utility>

namespace judge::gen {
namespace {

/// An edit costs time even if it gives nothing to run, and more on a long input. So each edit costs
/// one unit of work, and one more for every `choices_per_unit` choices of the input.
constexpr size_t choices_per_unit = 1000;
constexpr size_t units_per_run = 100;

}  // namespace

Search::Search(const Schema& schema, const std::string& input, const BatchTest& still_fails,
               const ShrinkOptions& options)
    : schema_(schema),
      still_fails_(still_fails),
      options_(options),
      best_{input, read(schema, input, "the input").choices},
      best_ranks_(ranks(model(), best())),
      work_left_((std::min(options.most_runs, SIZE_MAX / 1000) + 1) * units_per_run) {}

bool Search::has_budget() {
  const bool is_late =
      options_.most_time && std::chrono::steady_clock::now() - started_at_ >= *options_.most_time;
  is_spent_ = is_spent_ || is_late || work_left_ == 0;
  return !is_spent_;
}

std::optional<Search::Candidate> Search::make(size_t index, const Edit& edit) const {
  Choices choices = best();
  if (!edit(index, choices)) return {};
  std::optional<Input> input = redraw(schema_, choices);
  if (!input || !is_simpler(ranks(model(), input->choices), best_ranks_)) return {};
  // The shapes of a one_of may spell one text in two ways.
  if (input->text == best_.text) return {};
  const Digest digest = sha256(input->text);
  return Candidate{index, std::move(*input), digest};
}

void Search::run(const std::vector<Candidate>& candidates) {
  std::vector<std::string> texts;
  std::vector<Outcome*> outcomes;
  for (const Candidate& candidate : candidates) {
    const auto [entry, is_new] = outcomes_.try_emplace(candidate.digest);
    if (!is_new) continue;
    texts.push_back(candidate.input.text);
    outcomes.push_back(&entry->second);
  }
  if (texts.empty()) return;
  const std::vector<bool> fails = still_fails_(texts);
  for (size_t i = 0; i < texts.size(); ++i) *outcomes[i] = {fails.at(i), true};
}

std::optional<size_t> Search::adopt_first(size_t count, const Edit& edit) {
  const size_t cost = 1 + best_ranks_.size() / choices_per_unit;
  const auto charge = [&](size_t edits) { work_left_ -= std::min(work_left_, edits * cost); };
  for (size_t next = 0; next < count && has_budget();) {
    // A batch ends where the budget would, so that it runs out at the same edit in any batch size.
    const size_t first = next;
    const size_t end = first + std::min(count - first, (work_left_ + cost - 1) / cost);
    const size_t room = std::max<size_t>(1, std::min(options_.batch, options_.most_runs - runs_));
    std::vector<Candidate> candidates;
    while (next < end && candidates.size() < room && has_budget()) {
      std::optional<Candidate> candidate = make(next++, edit);
      if (!candidate) continue;
      const auto known = outcomes_.find(candidate->digest);
      if (known != outcomes_.end() && !known->second.fails && !known->second.is_uncounted) continue;
      candidates.push_back(std::move(*candidate));
    }
    is_spent_ = is_spent_ || (!candidates.empty() && runs_ == options_.most_runs);
    if (is_spent_) return {};
    run(candidates);
    for (Candidate& candidate : candidates) {
      Outcome& outcome = outcomes_.at(candidate.digest);
      if (std::exchange(outcome.is_uncounted, false)) ++runs_;
      if (!outcome.fails) continue;
      charge(candidate.index + 1 - first);
      best_ = std::move(candidate.input);
      best_ranks_ = ranks(model(), best());
      ++improvements_;
      return candidate.index;
    }
    charge(next - first);
  }
  return {};
}

void Search::adopt_each(size_t count, const Edit& edit) {
  for (size_t first = 0; first < count;) {
    const std::optional<size_t> adopted =
        adopt_first(count - first,
                    [&](size_t index, Choices& choices) { return edit(first + index, choices); });
    if (!adopted) return;
    first += *adopted + 1;
  }
}

size_t end_of(const Choices& choices, size_t index) {
  size_t end = index + 1;
  while (end < choices.size() && choices[end].depth > choices[index].depth) ++end;
  return end;
}

std::vector<size_t> parts_of(const Choices& choices, size_t index) {
  std::vector<size_t> parts;
  const size_t end = end_of(choices, index);
  for (size_t part = index + 1; part < end; part = end_of(choices, part)) parts.push_back(part);
  return parts;
}

}  // namespace judge::gen
