#include "app/online/staff_desk.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"

namespace judge::app {
namespace {

constexpr size_t most_latest_attempts = 10;

const Offer& offer_named(const Edition& edition, const std::string& name,
                         const std::vector<classroom::Attempt>& attempts) {
  const std::string& wanted = name.empty() && !attempts.empty() ? attempts.back().assignment : name;
  for (const Offer& offer : edition.offers) {
    if (offer.assignment.name == wanted) return offer;
  }
  if (!name.empty()) throw Refusal::not_found();
  return edition.offers.front();
}

/// Warns where a student could get round an exam's limits by handing its problem in for another
/// assignment that is open at the same time.
std::vector<std::string> ways_round_limits(const Edition& edition) {
  std::vector<std::string> ways;
  for (const Offer& strict : edition.offers) {
    const course::Opening& limits = strict.assignment.opening;
    if (limits.feedback == course::Feedback::full && !limits.max_attempts) continue;
    for (const Offer& other : edition.offers) {
      const course::Opening& times = other.assignment.opening;
      if (&other == &strict || (times.closes && times.closes <= limits.opens) ||
          (limits.closes && limits.closes <= times.opens))
        continue;
      for (const std::string& problem : strict.assignment.problems) {
        if (!contains(other.assignment.problems, problem)) continue;
        ways.push_back(fmt::format(
            "{} limits the attempts or the feedback for {}, but students can hand that in for {} "
            "at the same time. Let the one close before the other opens.",
            strict.assignment.name, problem, other.assignment.name));
      }
    }
  }
  return ways;
}

std::vector<std::string> troubles_of(Service& service, const ClassOverview& overview) {
  std::vector<std::string> troubles = ways_round_limits(*overview.edition);
  if (const std::string trouble = service.trouble(); !trouble.empty())
    troubles.push_back("Your last change is not in force. " + trouble);
  if (overview.edition->workspace->has_old_languages()) troubles.emplace_back(old_languages_notice);
  for (const auto& [id, served] : overview.edition->problems) {
    if (!served->fault.empty())
      troubles.push_back(fmt::format("{} cannot be judged. {}", id, served->fault));
  }
  for (const Doubt& doubt : overview.grading.doubts)
    troubles.push_back(fmt::format("{}: {}", doubt.path, doubt.reason));
  append(troubles, overview.grading.warnings);
  for (const CourseProblem& entry : overview.offer->entries) {
    const ServedProblem& served = *overview.edition->problems.at(entry.id);
    if (served.has_changed())
      troubles.push_back(fmt::format(
          "The files of {} have changed. Its marks are from the old ones until you press Rejudge.",
          entry.id));
    append(troubles, served.problem.warnings);
  }
  troubles.push_back(overview.edition->workspace->cache_trouble());
  std::erase(troubles, "");
  return troubles;
}

}  // namespace

StaffDesk::StaffDesk(Service& service, const Account& person) : service_(service) {
  if (!person.is_staff) throw Refusal(Refusal::Kind::forbidden, "This page is for the staff.");
}

ClassOverview StaffDesk::overview(const std::string& assignment) const {
  ClassOverview overview{.edition = service_.edition(),
                         .queue = service_.marker().queue().length()};
  std::vector<classroom::Attempt> attempts = service_.records()->attempts();
  for (classroom::Attempt& attempt : attempts) {
    if (overview.edition->is_outdated(attempt)) attempt.outcome.reset();
  }
  overview.offer = &offer_named(*overview.edition, assignment, attempts);
  overview.grading = grade_so_far(service_, *overview.edition, *overview.offer, attempts);
  for (const classroom::Attempt& attempt : attempts) {
    if (!attempt.outcome) overview.unjudged.insert(attempt.number);
  }
  for (size_t back = 1; back <= std::min(attempts.size(), most_latest_attempts); ++back) {
    const classroom::Attempt& attempt = attempts[attempts.size() - back];
    overview.latest.emplace_back(account(attempt.account).name,
                                 line_for(service_, attempt, course::Feedback::full));
  }
  overview.troubles = troubles_of(service_, overview);
  for (const Account& account : service_.records()->accounts()) {
    if (account.is_active || account.is_staff ||
        std::ranges::count(attempts, account.number, &classroom::Attempt::account) == 0)
      continue;
    overview.troubles.push_back(
        account.name +
        " has handed in work, but is no longer on the roster, and so not in these marks.");
  }
  return overview;
}

Account StaffDesk::account(std::int64_t number) const {
  const std::optional<Account> found = service_.records()->account(number);
  if (!found) throw Refusal::not_found();
  return *found;
}

std::string StaffDesk::reissue_link(std::int64_t number) const {
  return service_.accounts().reissue(account(number).number);
}

}  // namespace judge::app
