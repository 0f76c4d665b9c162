#pragma once

/// What only the staff can ask of the server.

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

class StaffDesk {
 public:
  /// Throws a Refusal unless the person is a member of staff.
  StaffDesk(Service& service, const Account& person);

  /// Without a name, it shows the assignment that work was last handed in for, or else the first.
  ClassOverview overview(const std::string& assignment) const;
  /// Throws a Refusal if there is none.
  Account account(std::int64_t number) const;
  /// Returns the person's new link. Their old one stops working.
  std::string reissue_link(std::int64_t number) const;
  void rejudge(const std::string& problem) const { service_.rejudge(problem); }

 private:
  Service& service_;
};

}  // namespace judge::app
