#include "generators/recipe/cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "generators/draw/random.hpp"
#include "generators/draw/worst_case/worst_case.hpp"
#include "generators/schema/model.hpp"

namespace judge::gen {
namespace {

/// The size that the entry asks for at least, or 0 if it asks for none.
Int size_asked_for(const RecipeEntry& entry) {
  const Size& size = entry.style.size;
  if (size.rule != Size::Rule::max) return size.rule == Size::Rule::within ? size.range.low : 0;
  const Model& model = entry.schema->model();
  Int largest = 0;
  for (const Node& node : model.nodes) {
    if (node.is_size)
      largest = std::max(largest,
                         model.widest(node.kind == Kind::scalar ? node.values : node.length).high);
  }
  return largest;
}

}  // namespace

std::optional<std::string> draw_again(const Case& test, std::size_t turn) {
  const RecipeEntry& entry = *test.entry;
  const std::uint64_t seed = seed_for(test.seed, std::to_string(turn));
  if (test.edge) return draw_edge_case(*entry.schema, *test.edge, seed);
  if (entry.kind == RecipeEntry::Kind::literal || entry.kind == RecipeEntry::Kind::program)
    return {};
  return draw(*entry.schema, seed, entry.style);
}

CaseStream::CaseStream(const Recipe& recipe) : seed_(recipe.seed) {
  constexpr size_t most_cases = 100'000;
  for (const RecipeGroup& group : recipe.groups) {
    for (const RecipeEntry& entry : group.entries) {
      add_slots(group, entry);
      if (slots_.size() <= most_cases) continue;
      throw Error(entry.where, "the recipe makes more than " + count_of(most_cases, "test"),
                  "Lower the counts. 'size' says how large each test is.");
    }
  }
  std::map<std::string, const RecipeEntry*> owners;
  for (const Slot& slot : slots_) {
    const auto [owner, is_new] = owners.emplace(slot.test.name, slot.test.entry);
    if (is_new) continue;
    throw Error(
        slot.test.entry->where,
        fmt::format("the entry on line {} makes {} too", owner->second->where.line, slot.test.name),
        "Join the two, or give this one a 'name'.");
  }
}

void CaseStream::add_slots(const RecipeGroup& group, const RecipeEntry& entry) {
  const std::string name = group.folder + "/" + entry.name;
  if (entry.kind != RecipeEntry::Kind::edges) {
    for (size_t index = 1; index <= entry.count.value_or(1); ++index) {
      slots_.push_back(
          {{entry.count ? fmt::format("{}-{:03}", name, index) : name, &group, &entry}, index});
    }
    return;
  }
  for (EdgeCase& edge : edge_cases(*entry.schema, entry.style.size)) {
    if (entry.edges.empty() || contains(entry.edges, edge.family) ||
        contains(entry.edges, edge.field) || contains(entry.edges, edge.name)) {
      slots_.push_back(
          {{fmt::format("{}-{}", name, edge.name), &group, &entry, {}, {}, std::move(edge)}});
    }
  }
}

std::vector<std::string> CaseStream::names() const {
  std::vector<std::string> all;
  all.reserve(slots_.size());
  for (const Slot& slot : slots_) all.push_back(slot.test.name);
  return all;
}

bool CaseStream::fill(Slot& slot) {
  Case& test = slot.test;
  const RecipeEntry& entry = *test.entry;
  const std::uint64_t seed = test.seed = seed_for(seed_, test.name);
  const auto take_if_new = [&](std::string input) {
    if (!given_.emplace(&entry, sha256(input)).second) return false;
    test.input = std::move(input);
    return true;
  };
  switch (entry.kind) {
    case RecipeEntry::Kind::literal:
      test.input = entry.input;
      return true;
    case RecipeEntry::Kind::program:
      test.args = program_args(entry, seed, slot.index);
      return true;
    case RecipeEntry::Kind::edges: {
      std::optional<Drawn> input = draw_and_measure_edge_case(*entry.schema, *test.edge, seed);
      // The schema rules out many pinned values, so those are not worth a note.
      if (!input && !test.edge->is_pinned()) undrawn_.push_back(test.name);
      if (!input || !take_if_new(std::move(input->text))) return false;
      if (input->has_given_up_size && test.edge->style.size.rule == entry.style.size.rule &&
          !test.edge->is_pinned()) {
        compare_size(test, input->size, true);
      }
      return true;
    }
    default:
      // A repeated input is drawn again, but not for long. If a long input comes twice, the entry
      // most likely has no other.
      for (size_t tries = 0, bytes = 0; tries < 64 && bytes < 100'000; ++tries) {
        Drawn drawn = draw_and_measure(*entry.schema, seed + tries, entry.style);
        bytes += drawn.text.size();
        if (!take_if_new(std::move(drawn.text))) continue;
        compare_size(test, drawn.size, drawn.has_given_up_size);
        check_worst_cases(test);
        return true;
      }
      return false;
  }
}

void CaseStream::compare_size(const Case& test, size_t size, bool has_given_up) {
  constexpr size_t least_worth_a_note = 100;
  constexpr size_t far_short = 5;
  const RecipeEntry& entry = *test.entry;
  const Int asked = size_asked_for(entry);
  if (asked < least_worth_a_note || size >= asked) return;
  if (sizes_.empty() || sizes_.back().entry != &entry) {
    sizes_.push_back({&entry});
    try {
      Style style = entry.style;
      style.size = {Size::Rule::within, {asked, asked}};
      const Drawn full = draw_and_measure(*entry.schema, test.seed, style);
      if (!full.has_given_up_size) sizes_.back().full = full.size;
    } catch (const Error&) {
      // No input of that size could be made.
    }
  }
  const size_t expected = sizes_.back().full.value_or(
      has_given_up ? static_cast<size_t>(std::min<Int>(asked, most_values)) : 0);
  if (size * far_short < expected) sizes_.back().short_cases.push_back(test.name);
}

void CaseStream::check_worst_cases(const Case& test) {
  const RecipeEntry& entry = *test.entry;
  for (const Shaping& shaping : harmless_shapes(*entry.schema, entry.style, test.input)) {
    auto known = std::ranges::find_if(harmless_, [&](const Harmless& each) {
      return each.entry == &entry && each.shaping.field == shaping.field &&
             each.shaping.shape == shaping.shape;
    });
    if (known == harmless_.end()) known = harmless_.insert(known, {&entry, shaping});
    known->cases.push_back(test.name);
  }
}

std::vector<std::string> CaseStream::notes() const {
  std::vector<std::string> notes = transformed(undrawn_, [](const std::string& name) {
    return name + " was left out, since no valid input of its size was found";
  });
  for (const auto& [entry, full, names] : sizes_) {
    if (names.empty()) continue;
    notes.push_back(fmt::format(
        "{}: {} far smaller than 'size' asks, such as {}, because a condition bears on the size. "
        "{}",
        to_string(entry->where), count_of(names.size(), "test is", "tests are"), names.front(),
        !full ? "Draws do not meet it at the full size, so write a generator program for such tests"
        : entry->style.size.rule == Size::Rule::max
            ? fmt::format("For the full size, write 'size: {}'",
                          number_text(size_asked_for(*entry)))
            : "To insist on a size, give it in 'bounds'"));
  }
  for (const auto& [entry, shaping, names] : harmless_) {
    notes.push_back(fmt::format(
        "{}: the shape {} has too little effect{} in {}{}. It needs {}, and no condition that "
        "rules it out",
        to_string(entry->where), name_of(shaping.shape),
        shaping.field.empty() ? "" : " on " + shaping.field,
        names.size() == 1 ? "" : count_of(names.size(), "test") + ", such as ", names.front(),
        needs_of(shaping.shape)));
  }
  return notes;
}

std::optional<Case> CaseStream::next() {
  while (next_ < slots_.size()) {
    Slot& slot = slots_[next_++];
    try {
      if (fill(slot)) return std::move(slot.test);
    } catch (const Error& error) {
      throw Error(slot.test.entry->where,
                  fmt::format("cannot draw {}: {}: {}", slot.test.name, to_string(error.where()),
                              error.message()),
                  error.remedy());
    }
  }
  return {};
}

std::vector<std::string> program_args(const RecipeEntry& entry, std::uint64_t seed, size_t index) {
  std::vector<std::string> args(entry.command.begin() + 1, entry.command.end());
  for (std::string& arg : args) {
    arg = replace_all(replace_all(arg, "{seed}", std::to_string(seed >> 33)), "{index}",
                      std::to_string(index));
  }
  return args;
}

}  // namespace judge::gen
