#pragma once

/// What only the staff can ask of the server. The caller must have checked who is asking.

#include <set>

#include "app/online/standing.hpp"

namespace judge::app {

struct ClassOverview {
  /// Keeps `offer` alive. The edition's students are those of the grading, in the same order.
  std::shared_ptr<const Edition> edition;
  const Offer* offer = nullptr;
  Grading grading;
  /// The numbers of the attempts that have no verdict yet, or one from before a change.
  std::set<std::int64_t> unjudged;
  /// The newest attempts of the whole course, each with its owner's name.
  std::vector<std::pair<std::string, AttemptLine>> latest;
  QueueLength queue;
  /// What the staff should mend, as texts of any length.
  std::vector<std::string> troubles;
};

/// Without a name, it shows the assignment that work was last handed in for, or else the first.
ClassOverview overview_of(Service& service, const std::string& assignment);

/// Throws a Refusal if there is none.
Account account_numbered(Service& service, std::int64_t number);

}  // namespace judge::app
