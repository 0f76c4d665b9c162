#include "engine/score/settled.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "engine/score/score.hpp"

namespace judge::engine {

using package::ScoreGroup;

SettledTests::SettledTests(const Problem& problem, const course::Credit& credit)
    : places_(problem.tests.size()) {
  const auto add_group = [&](bool needs_all, const auto& holds) {
    for (size_t test = 0; test < places_.size(); ++test) {
      if (holds(test)) places_[test].push_back(groups_.size());
    }
    groups_.push_back({.needs_all = needs_all});
  };
  if (problem.scoring && is_scored_by_package(problem, credit)) {
    std::vector<const ScoreGroup*> added;
    add_groups(*problem.scoring, none, problem.grader.has_value(), added);
    std::map<std::string, size_t> by_name;
    for (size_t group = 0; group < added.size(); ++group) by_name[added[group]->name] = group;
    for (size_t group = 0; group < added.size(); ++group) {
      for (const std::string& name : added[group]->needs) {
        if (by_name.contains(name)) groups_[by_name.at(name)].needed_by.push_back(group);
      }
    }
  } else if (credit.kind == course::Credit::Kind::per_test) {
    add_group(false, [&](size_t test) { return has_own_share(problem, test); });
  } else if (credit.kind == course::Credit::Kind::per_group) {
    for (const auto& group : credit.weights) {
      if (group.second == 0) continue;
      add_group(true, [&](size_t test) { return problem.tests[test].is_in(group.first); });
    }
  } else {
    add_group(true, [](size_t) { return true; });
  }
}

void SettledTests::add_groups(const ScoreGroup& group, size_t parent, bool has_grader,
                              std::vector<const ScoreGroup*>& added) {
  const bool is_plain = !group.grader_args && !group.is_accepted_if_any_is &&
                        group.verdicts != ScoreGroup::Verdicts::always_accepted;
  const auto earns_least_by_failing = [&](const package::ScoredTest& test) {
    return test.worth >= 0 && test.worth_when_rejected == 0 &&
           group.awards != ScoreGroup::Awards::unbounded;
  };
  const size_t place = groups_.size();
  added.push_back(&group);
  // A grader sees which failure was the worst, so later tests still matter to it. With a grader, a
  // group that takes the minimum is therefore not settled by its first failure.
  groups_.push_back({.parent = parent,
                     .needs_all = group.combine == ScoreGroup::Combine::all_or_nothing,
                     .stops_at_failure = group.stops_at_failure,
                     .passes_rejection_on = is_plain,
                     .is_least_test = group.combine == ScoreGroup::Combine::min && is_plain &&
                                      !has_grader && group.groups.empty() &&
                                      std::ranges::all_of(group.tests, earns_least_by_failing)});
  for (const package::ScoredTest& test : group.tests) places_.at(test.index).push_back(place);
  for (const ScoreGroup& part : group.groups) add_groups(part, place, has_grader, added);
}

void SettledTests::fail_group(size_t group, size_t test) {
  for (; group != none && test < groups_[group].failed_at; group = groups_[group].parent) {
    Group& failed = groups_[group];
    failed.failed_at = test;
    if (failed.needs_all) failed.settled_at = std::min(failed.settled_at, test);
    for (const size_t blocked : failed.needed_by) {
      groups_[blocked].settled_at = std::min(groups_[blocked].settled_at, test);
      fail_group(blocked, test);
    }
  }
}

void SettledTests::add_failure(size_t test, Award award) {
  // A failure that earned some points settles nothing here, since its effect depends on how many.
  if (award.kind != Award::Kind::none && award.value != 0) return;
  first_failure_ = std::min(first_failure_, test);
  for (const size_t place : places_[test]) {
    fail_group(place, test);
    for (size_t above = place; above != none; above = groups_[above].parent) {
      Group& group = groups_[above];
      if (group.stops_at_failure || group.is_least_test) {
        group.settled_at = std::min(group.settled_at, test);
      }
      if (!group.passes_rejection_on) break;
    }
  }
}

void SettledTests::settle_all_after(size_t test) { last_wanted_ = std::min(last_wanted_, test); }

bool SettledTests::is_settled_in(size_t place, size_t test) const {
  for (size_t above = place; above != none; above = groups_[above].parent) {
    const Group& group = groups_[above];
    if (group.settled_at < test) {
      // When a group stops at a failure, the subgroup that holds the failure is still finished.
      if (above == place || !group.stops_at_failure) return true;
      size_t part = place;
      while (groups_[part].parent != above) part = groups_[part].parent;
      if (groups_[part].failed_at > group.settled_at) return true;
    }
    if (!group.needed_by.empty() && group.failed_at >= test) return false;
  }
  return false;
}

bool SettledTests::contains(size_t test) const {
  if (last_wanted_ < test) return true;
  return first_failure_ < test && std::ranges::all_of(places_[test], [&](size_t place) {
           return is_settled_in(place, test);
         });
}

}  // namespace judge::engine
