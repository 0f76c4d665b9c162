#include "generators/draft/drafter.hpp"

#include <fmt/core.h>

#include <set>

#include "base/strings.hpp"
#include "generators/draft/plain_text.hpp"
#include "generators/draft/write/roles.hpp"
#include "generators/draft/write/writer.hpp"
#include "generators/recipe/text.hpp"
#include "generators/schema/spacing.hpp"

namespace judge::gen::drafting {
namespace {

constexpr size_t most_samples = 16;
constexpr size_t largest_sample = 16 << 10;
/// Each search after the first has one more sample: a test that the last result did not fit.
constexpr size_t most_searches = 6;
/// A layout that costs no more than this above the best is named as a doubt.
constexpr int close_cost = 12;

/// Whether the shapes of some line are bounded by different fields, as in "1 i x" and "2 l r".
bool has_unlike_shapes(const Facts& facts) {
  const auto bounds_in = [&](const std::vector<size_t>& shape) {
    std::vector<bool> is_bounded;
    for (const size_t id : shape) {
      for (const Relation& relation : facts.fields[id].value.relations) {
        if (id == shape.front()) continue;
        is_bounded.push_back(relation.gap.high <= 0 || relation.gap.low >= 0);
      }
    }
    return is_bounded;
  };
  for (const ItemFacts& item : facts.items) {
    if (item.shapes.size() < 2 || item.shapes.size() > 4) continue;
    const auto is_well_seen = [&](const std::vector<size_t>& shape) {
      return facts.fields[shape.front()].tokens.count >= 2 * enough_support;
    };
    const auto differs = [&](const std::vector<size_t>& shape) {
      return bounds_in(shape) != bounds_in(item.shapes.front());
    };
    if (std::ranges::all_of(item.shapes, is_well_seen) && std::ranges::any_of(item.shapes, differs))
      return true;
  }
  return false;
}

/// Whether the repeat is a fixed number of strings of that length, as a board of 3 by 3 is.
bool is_board(const Facts& facts, const std::vector<Role>& roles, size_t repeat) {
  const std::vector<size_t>* line = facts.only_line_of(repeat);
  if (line == nullptr || line->size() != 1) return false;
  const Count& rows = *facts.layout[repeat].count;
  return rows.rule == Count::Rule::constant && roles[line->front()].type == Role::Type::string &&
         facts.fields[line->front()].length.range == Range{rows.offset, rows.offset};
}

/// The search sees neither the lengths of words nor the values in a repeat. So it cannot know that
/// a layout explains those lengths, or finds a tree or a board.
int bonus_for_facts(const Layout& layout, const std::vector<Lines>& tests) {
  constexpr int bonus = 20;
  Observer observer(layout);
  for (const Lines& test : tests) observer.read(test);
  const Facts& facts = observer.facts();
  std::set<size_t> sources;
  const std::vector<Role> roles = assign_roles(facts);
  for (const Role& role : roles) {
    if (role.length_from) sources.insert(*role.length_from);
  }
  size_t blocks = 0;
  for (size_t id = 0; id < layout.size(); ++id) {
    const ItemFacts& item = facts.items[id];
    if (item.graph && contains(item.connects, true) && layout[id].count->offset == -1) ++blocks;
    if (is_board(facts, roles, id)) ++blocks;
  }
  return bonus * static_cast<int>(sources.size() + blocks);
}

}  // namespace

Drafter::Drafter(std::vector<Example> examples) : examples_(std::move(examples)) {
  std::ranges::stable_sort(examples_, {}, &Example::size);
  drop_tall_examples();
  choose_samples();
  for (size_t searches = 1;; ++searches) {
    search();
    const std::optional<size_t> misfit = observe(layouts_.front());
    if (!misfit || searches == most_searches) break;
    samples_.push_back(as_plain_text(examples_[*misfit].read()));
  }
  while (layouts_.size() > 1 && !is_sound(0)) layouts_.erase(layouts_.begin());
  // The final layout takes every line as text. It is kept only if there is no other.
  if (layouts_.size() > 1) layouts_.pop_back();
  prefer_shapes();
}

/// If that would leave none, the first lines of the shortest stand in for them.
void Drafter::drop_tall_examples() {
  const Example shortest = examples_.front();
  tall_examples_ = std::erase_if(examples_, [](const Example& each) {
    return each.size > most_example_lines &&
           static_cast<size_t>(std::ranges::count(each.read(), '\n')) > most_example_lines;
  });
  if (!examples_.empty()) return;
  constexpr size_t lines_kept = 1000;
  const std::string text = shortest.read();
  size_t end = 0;
  for (size_t line = 0; line < lines_kept; ++line) end = text.find('\n', end) + 1;
  examples_.push_back({end, [start = text.substr(0, end)] { return start; }});
}

/// The very shortest tests are often special cases, so the samples are spread over the short ones.
void Drafter::choose_samples() {
  const auto is_short = [](const Example& each) { return each.size <= largest_sample; };
  const size_t choices = std::max(static_cast<size_t>(std::ranges::count_if(examples_, is_short)),
                                  std::min<size_t>(examples_.size(), 3));
  const size_t wanted = std::min(choices, most_samples);
  for (size_t number = 0; number < wanted; ++number)
    samples_.push_back(as_plain_text(examples_[number * choices / wanted].read()));
}

void Drafter::search() {
  std::vector<Lines> tests;
  tests.reserve(samples_.size());
  for (const std::string& sample : samples_) tests.emplace_back(sample);
  layouts_.clear();
  std::vector<FoundLayout> found = find_layouts(tests);
  // The final layout takes every line as text, so there is only a choice if two others were found.
  if (found.size() > 2) {
    for (FoundLayout& each : found) each.cost -= bonus_for_facts(each.layout, tests);
    std::ranges::stable_sort(found, {}, &FoundLayout::cost);
  }
  for (FoundLayout& each : found) layouts_.push_back({std::move(each)});
}

std::optional<size_t> Drafter::observe(Candidate& candidate) {
  candidate.is_read = true;
  auto observer = std::make_unique<Observer>(candidate.found.layout);
  for (size_t index = 0; index < examples_.size(); ++index) {
    const std::string text = as_plain_text(examples_[index].read());
    if (!observer->read(Lines(text))) return index;
  }
  candidate.observer = std::move(observer);
  return {};
}

/// A schema cannot say all that a layout can, such as a list of words with a terminator.
bool Drafter::is_sound(size_t layout) {
  const std::optional<Draft> written = draft({layout});
  const std::optional<Schema> schema = written ? schema_from(*written) : std::nullopt;
  return schema && std::ranges::all_of(samples_, [&](const std::string& sample) {
           return respaced(*schema, sample).has_value();
         });
}

/// Queries of one width fit a plain line too, and only their values show that they differ.
void Drafter::prefer_shapes() {
  const auto is_keyed = [](const Candidate& each) {
    return std::ranges::count(each.found.layout, Item::Kind::keyed, &Item::kind) > 0;
  };
  const auto keyed = std::ranges::find_if(layouts_, is_keyed);
  if (keyed == layouts_.begin() || keyed == layouts_.end()) return;
  if (is_sound(static_cast<size_t>(keyed - layouts_.begin())) &&
      has_unlike_shapes(keyed->observer->facts())) {
    std::rotate(layouts_.begin(), keyed, keyed + 1);
  }
}

std::optional<Draft> Drafter::draft(const Decisions& decisions) {
  const size_t layout = decisions.layout;
  Candidate& candidate = layouts_[layout];
  if (!candidate.is_read) observe(candidate);
  if (!candidate.observer) return {};
  std::vector<Layout> rivals;
  // Rivals are named only if every test was a sample, since any other test might refute them.
  for (size_t later = layout + 1; later < layouts_.size() && examples_.size() <= samples_.size();
       ++later) {
    const FoundLayout& other = layouts_[later].found;
    if (other.cost - close_cost <= candidate.found.cost) rivals.push_back(other.layout);
  }
  Draft written = write_draft(candidate.observer->facts(), decisions, rivals);
  if (tall_examples_ > 0) {
    written.doubts.push_back(fmt::format("The draft may not fit {} of more than {} lines.",
                                         count_of(tall_examples_, "input"),
                                         grouped_text(most_example_lines)));
    written.text.insert(0, as_comment(written.doubts.back(), 96));
  }
  return written;
}

std::optional<Schema> schema_from(const Draft& draft) {
  try {
    return Schema::parse(draft.text, "input.yaml");
  } catch (const Error&) {
    return {};
  }
}

}  // namespace judge::gen::drafting
