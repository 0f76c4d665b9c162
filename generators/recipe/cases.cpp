#include "generators/recipe/cases.hpp"

#include <fmt/core.h>

#include <map>

#include "base/strings.hpp"

namespace judge::gen {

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
          {{fmt::format("{}-{}", name, edge.name), &group, &entry}, 0, std::move(edge)});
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
  const std::uint64_t seed = seed_for(seed_, test.name);
  const auto take_if_new = [&](std::optional<std::string> input) {
    if (!input || !given_.emplace(&entry, sha256(*input)).second) return false;
    test.input = std::move(*input);
    return true;
  };
  switch (entry.kind) {
    case RecipeEntry::Kind::literal:
      test.input = entry.input;
      return true;
    case RecipeEntry::Kind::program:
      test.args = program_args(entry, seed, slot.index);
      return true;
    case RecipeEntry::Kind::edges:
      return take_if_new(draw_edge_case(*entry.schema, *slot.edge, seed));
    default:
      // A long input that comes twice has no other to give.
      for (size_t tries = 0, bytes = 0; tries < 64 && bytes < 100'000; ++tries) {
        std::string input = draw(*entry.schema, seed + tries, entry.style);
        bytes += input.size();
        if (take_if_new(std::move(input))) return true;
      }
      return false;
  }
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
