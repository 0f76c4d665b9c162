// Thompson's construction gives a machine that can be in several places at once. Each set of those
// places that some text leads to is then one state of the pattern.

#include "generators/schema/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {
namespace {

constexpr size_t most_pattern_states = 4000;
constexpr size_t most_pattern_steps = 5'000'000;

[[noreturn]] void refuse_large_pattern(const std::string& text, const Location& where) {
  throw Error(where, fmt::format("the pattern '{}' is too intricate", printable_line(text, 60)),
              "Split it into several fields, or write + for a long repetition and give its bounds "
              "under 'length'.");
}

class PatternMachine {
 public:
  using Places = std::vector<size_t>;

  PatternMachine(const PatternPart& pattern, const std::string& text, const Location& where)
      : text_(text), where_(where) {
    end_ = add(pattern, new_place());
  }

  Places first() { return with_shortcuts({0}); }
  bool is_match(const Places& places) const { return std::ranges::binary_search(places, end_); }

  Places after(const Places& places, char c) {
    spend(places.size());
    Places reached;
    for (const size_t id : places) {
      // A character always leads to the place that was made next.
      if (contains(places_[id].characters, c)) reached.push_back(id + 1);
    }
    return with_shortcuts(std::move(reached));
  }

  std::string alphabet() const {
    std::string all;
    for (const Place& place : places_) {
      for (const char c : place.characters) {
        if (!contains(all, c)) all += c;
      }
    }
    std::ranges::sort(all, {}, [](char c) {
      return std::pair(is_digit(c) ? 0 : !is_ascii_letter(c) ? 3 : c >= 'a' ? 1 : 2, c);
    });
    return all;
  }

 private:
  struct Place {
    std::string_view characters;
    /// The places that can be reached from here without a character.
    Places shortcuts;
    size_t last_visit = 0;
  };

  void spend(size_t steps) {
    steps_ += steps;
    if (steps_ > most_pattern_steps) refuse_large_pattern(text_, where_);
  }

  size_t new_place() {
    // A place takes memory, so it counts for many steps.
    spend(100);
    places_.emplace_back();
    return places_.size() - 1;
  }

  size_t new_place_after(size_t from) {
    const size_t id = new_place();
    places_[from].shortcuts.push_back(id);
    return id;
  }

  /// Adds a part that starts at `from`, and returns the place where it ends.
  size_t add(const PatternPart& part, size_t from) {
    using Form = PatternPart::Form;
    from = new_place_after(from);
    if (part.form == Form::character) {
      places_[from].characters = part.characters;
      return new_place();
    }
    if (part.form == Form::sequence) {
      for (const PatternPart& each : part.parts) from = add(each, from);
      return from;
    }
    Places exits;
    if (part.form == Form::choice) {
      for (const PatternPart& branch : part.parts) exits.push_back(add(branch, from));
    } else {
      exits = add_repetition(part, from);
    }
    const size_t end = new_place();
    for (const size_t exit : exits) places_[exit].shortcuts.push_back(end);
    return end;
  }

  /// Returns the places at which it may stop.
  Places add_repetition(const PatternPart& repetition, size_t from) {
    const PatternPart& part = repetition.parts.front();
    for (size_t i = 0; i < repetition.fewest; ++i) from = add(part, from);
    Places exits{new_place_after(from)};
    if (!repetition.most) {
      const size_t end = add(part, exits.back());
      places_[end].shortcuts.push_back(exits.back());
    }
    for (size_t i = repetition.fewest; i < repetition.most.value_or(0); ++i) {
      exits.push_back(add(part, exits.back()));
    }
    return exits;
  }

  /// Keeps only the places that take a character or end a match, since no others tell two states
  /// apart.
  Places with_shortcuts(Places waiting) {
    ++visits_;
    Places kept;
    while (!waiting.empty()) {
      spend(1);
      const size_t id = waiting.back();
      waiting.pop_back();
      Place& place = places_[id];
      if (std::exchange(place.last_visit, visits_) == visits_) continue;
      if (!place.characters.empty() || id == end_) kept.push_back(id);
      append(waiting, place.shortcuts);
    }
    std::ranges::sort(kept);
    return kept;
  }

  const std::string& text_;
  const Location& where_;
  std::vector<Place> places_;
  size_t end_ = 0;
  size_t steps_ = 0;
  size_t visits_ = 0;
};

}  // namespace

Pattern::Pattern(std::string text, const Location& where) : text_(std::move(text)) {
  const PatternPart parsed = parse_pattern(text_, where);
  PatternMachine machine(parsed, text_, where);
  examples_ = examples_of(parsed);
  alphabet_ = machine.alphabet();
  if (alphabet_.empty()) {
    throw Error(where, "the pattern has no character", "Write one such as \"[A-Z][0-9]{3}\".");
  }

  std::vector<PatternMachine::Places> sets{{}, machine.first()};
  std::map<PatternMachine::Places, State> known{{sets[dead], dead}, {sets[start], start}};
  std::vector<bool> is_match;
  for (size_t state = 0; state < sets.size(); ++state) {
    if (state == most_pattern_states) refuse_large_pattern(text_, where);
    is_match.push_back(machine.is_match(sets[state]));
    for (const char c : alphabet_) {
      const auto [entry, is_new] = known.emplace(machine.after(sets[state], c), sets.size());
      if (is_new) sets.push_back(entry->first);
      next_.push_back(entry->second);
    }
  }
  find_endings(std::move(is_match), where);
}

void Pattern::find_endings(std::vector<bool> is_match, const Location& where) {
  std::vector<std::vector<size_t>> sources(states());
  for (size_t i = 0; i < next_.size(); ++i) {
    std::vector<size_t>& list = sources[next_[i]];
    const size_t source = i / alphabet_.size();
    if (list.empty() || list.back() != source) list.push_back(source);
  }
  std::map<std::vector<bool>, size_t> known;
  std::vector<bool> row = std::move(is_match);
  while (known.emplace(row, endings_.size()).second) {
    if (endings_.size() > most_pattern_states) refuse_large_pattern(text_, where);
    endings_.push_back(std::exchange(row, std::vector<bool>(states())));
    for (size_t state = 0; state < row.size(); ++state) {
      if (!endings_.back()[state]) continue;
      for (const size_t source : sources[state]) row[source] = true;
    }
  }
  cycle_ = known.at(row);
}

Pattern::State Pattern::after(State state, char c) const {
  const size_t column = alphabet_.find(c);
  return column == std::string::npos ? dead : next_[state * alphabet_.size() + column];
}

bool Pattern::can_end(State state, size_t characters) const {
  if (characters >= endings_.size()) {
    characters = cycle_ + (characters - cycle_) % (endings_.size() - cycle_);
  }
  return endings_[characters][state];
}

bool Pattern::matches(std::string_view text) const {
  State state = start;
  for (const char c : text) state = after(state, c);
  return can_end(state, 0);
}

bool Pattern::includes(const Pattern& other) const {
  std::set<std::pair<State, State>> seen{{start, start}};
  std::vector<std::pair<State, State>> waiting{{start, start}};
  while (!waiting.empty()) {
    const auto [ours, theirs] = waiting.back();
    waiting.pop_back();
    // Every state but the dead one leads on to a match.
    if (ours == dead || (other.can_end(theirs, 0) && !can_end(ours, 0))) return false;
    for (const char c : other.alphabet_) {
      const std::pair next(after(ours, c), other.after(theirs, c));
      if (next.second != dead && seen.insert(next).second) waiting.push_back(next);
    }
  }
  return true;
}

size_t Pattern::shortest() const {
  size_t length = 0;
  while (!can_end(start, length)) ++length;
  return length;
}

std::optional<size_t> Pattern::longest() const {
  size_t length = endings_.size() - 1;
  while (!can_end(start, length)) --length;
  return length < cycle_ ? std::optional(length) : std::nullopt;
}

}  // namespace judge::gen
