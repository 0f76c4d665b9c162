// A best-first search for layouts. It grows a layout by one item at a time, and holds it against
// all tests at once. What a repeat holds is guessed from its first round, and the other rounds
// confirm or refute that once the repeat is closed.

#include "generators/draft/layout/search.hpp"

#include <limits>
#include <map>
#include <utility>

#include "base/strings.hpp"
#include "generators/draft/layout/moves.hpp"

namespace judge::gen::drafting {
namespace {

// The search counts its work and not the time, so that it gives the same on every machine.
constexpr size_t visits_per_expansion = 15;
constexpr size_t first_expansions = 1'200;
/// When the work runs out, the search starts afresh from the best beginning that it has found.
constexpr size_t most_restarts = 8;
constexpr size_t later_expansions = 200;
constexpr size_t most_steps = 30'000'000;
constexpr size_t most_waiting = 100'000;
constexpr size_t most_layouts = 6;
/// A layout is kept as a rival if it costs no more than this above the best.
constexpr int rival_margin = 25;
/// What the unread lines are expected to cost, which draws the search towards the end.
constexpr size_t cost_of_all_lines = 100;

/// What the layout leaves to be told about each test.
int cost_of_variety(const Matcher& matcher) {
  size_t cost = 0;
  for (const Matcher::Variety& variety : matcher.variety()) {
    cost += 15 * std::min<size_t>(variety.changes, 16);
    cost += 50 * std::min<size_t>(variety.odd_lines, 8);
    for (const LineShape& shape : variety.shapes)
      cost += (shape.uses == 1 ? 20 : 4) + 4 * shape.outline.width;
  }
  return static_cast<int>(cost);
}

class LayoutSearch {
 public:
  explicit LayoutSearch(const std::vector<Lines>& tests) : tests_(tests) {}

  std::vector<FoundLayout> run() {
    search_from({}, first_expansions);
    for (size_t restarts = 0; restarts < most_restarts && !waiting_.empty() && beginning_;
         ++restarts)
      search_from(*std::exchange(beginning_, {}), later_expansions);
    std::ranges::stable_sort(found_, {}, &FoundLayout::cost);
    std::erase_if(found_, [&](const FoundLayout& each) { return is_too_dear(each.cost); });
    if (found_.size() > most_layouts) found_.resize(most_layouts);
    return std::move(found_);
  }

 private:
  struct Step {
    Layout layout;
    int cost = 0;
    int variety = 0;
  };

  bool is_too_dear(int cost) const { return best_ && cost > *best_ + rival_margin; }

  void search_from(Step start, size_t most_expansions) {
    waiting_ = {{0, std::move(start)}};
    arrivals_.clear();
    expansions_ = 0;
    for (size_t visits = 0; !waiting_.empty() && expansions_ < most_expansions &&
                            visits < visits_per_expansion * most_expansions &&
                            steps_ < most_steps;) {
      auto next = waiting_.extract(waiting_.begin());
      if (is_too_dear(next.mapped().cost + next.mapped().variety)) continue;
      ++visits;
      visit(next.key(), std::move(next.mapped()));
    }
  }

  void note_beginning(const Step& step, size_t unread) {
    // Here the lines that are read count for much, as most would otherwise be taken for text.
    constexpr int weight_of_unread = 10;
    const int rank =
        step.cost + step.variety + weight_of_unread * static_cast<int>(unread / tests_.size());
    if (rank >= rank_of_beginning_) return;
    rank_of_beginning_ = rank;
    beginning_ = step;
  }

  /// Layouts that have come to the same places, in the same kind of repeat, mostly have the same
  /// future. So only the first few of them go on.
  bool is_crowded(const Layout& layout, const std::vector<Cursor>& cursors) {
    constexpr size_t most_alike = 5;
    std::vector<size_t> key = transformed(cursors, &Cursor::at);
    const std::vector<size_t> around = repeats_around(layout, layout.size());
    if (!around.empty()) {
      const Count& count = *layout[around.back()].count;
      append(key, std::vector{
                      around.size(), layout.size() - around.back(), static_cast<size_t>(count.rule),
                      count.first.place, count.second.place, static_cast<size_t>(count.factor),
                      static_cast<size_t>(count.offset), static_cast<size_t>(count.is_at_most_one),
                      count.refs().empty() ? 0 : cursors.front().last[count.first.item]});
    }
    return ++arrivals_[key] > most_alike;
  }

  void visit(int priority, Step step) {
    Matcher matcher(step.layout);
    std::vector<Cursor> cursors;
    size_t unread = 0;
    bool fits = true;
    for (const Lines& test : tests_) {
      const Matcher::Outcome outcome = matcher.read_start(test);
      fits = outcome != Matcher::Outcome::misfits;
      if (!fits) break;
      const size_t left = test.filled() - std::min(test.filled(), matcher.cursor().at);
      if (left > 0) unread += 1 + cost_of_all_lines * left / test.filled();
      if (outcome == Matcher::Outcome::fits) cursors.push_back(matcher.cursor());
    }
    steps_ += matcher.steps();
    if (!fits || cursors.empty()) return;
    step.variety = cost_of_variety(matcher);
    const int cost = step.cost + step.variety;
    if (is_too_dear(cost)) return;
    const int estimate = cost + static_cast<int>(unread / tests_.size());
    if (estimate > priority) {
      waiting_.emplace(estimate, std::move(step));
      return;
    }
    const bool is_closed =
        !step.layout.empty() && repeats_around(step.layout, step.layout.size()).empty();
    if (is_closed && unread == 0) {
      best_ = std::min(best_.value_or(cost), cost);
      if (std::ranges::count(found_, step.layout, &FoundLayout::layout) == 0)
        found_.push_back({step.layout, cost});
      return;
    }
    if (is_closed) note_beginning(step, unread);
    if (is_crowded(step.layout, cursors)) return;
    ++expansions_;
    for (Move& move : moves_after(step.layout, cursors)) {
      if (is_too_dear(cost + move.cost)) continue;
      waiting_.emplace(estimate + move.cost,
                       Step{std::move(move.layout), step.cost + move.cost, step.variety});
      if (waiting_.size() > most_waiting) waiting_.erase(std::prev(waiting_.end()));
    }
  }

  const std::vector<Lines>& tests_;
  std::multimap<int, Step> waiting_;
  std::vector<FoundLayout> found_;
  std::optional<int> best_;
  std::map<std::vector<size_t>, size_t> arrivals_;
  std::optional<Step> beginning_;
  int rank_of_beginning_ = std::numeric_limits<int>::max();
  size_t expansions_ = 0;
  size_t steps_ = 0;
};

}  // namespace

Layout any_lines() {
  return {{.kind = Item::Kind::repeat, .count = Count{}, .end = 2}, {.kind = Item::Kind::text}};
}

std::vector<FoundLayout> find_layouts(const std::vector<Lines>& tests) {
  std::vector<FoundLayout> found = LayoutSearch(tests).run();
  std::erase_if(found, [](const FoundLayout& each) { return each.layout == any_lines(); });
  found.push_back({any_lines(), std::numeric_limits<int>::max()});
  return found;
}

}  // namespace judge::gen::drafting
