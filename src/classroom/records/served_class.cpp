#include "classroom/records/served_class.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

/// The assignments that have the problem. If `name` is given, only that one is considered.
std::vector<const course::Assignment*> holders_of(const std::string& problem,
                                                  const std::string& name, const Course& course) {
  std::vector<const course::Assignment*> holders;
  for (const course::Assignment& each : course.assignments) {
    if ((name.empty() || each.name == name) && contains(each.problems, problem))
      holders.push_back(&each);
  }
  return holders;
}

/// Whether the problem is in assignments, but not in the one that the attempt was for.
bool is_orphan(const Attempt& attempt, const Course& course) {
  return !holders_of(attempt.problem, "", course).empty() &&
         (attempt.assignment.empty() ||
          holders_of(attempt.problem, attempt.assignment, course).empty());
}

Doubt orphans_doubt(const std::string& problem, const std::string& assignment, size_t count) {
  return {.cause = "Work was handed in for an assignment that no longer has its problem",
          .path = problem,
          .reason = fmt::format(
              "has {} {}. Each counts here, unless its student had already handed in for this "
              "assignment",
              count_of(count, "submission"),
              assignment.empty() ? "from before there were assignments" : "for " + assignment),
          .remedy =
              "If that work is not to count, put its assignment back in judge.yaml, or give this "
              "one a later 'opens'."};
}

}  // namespace

fs::path records_file_in(const fs::path& data) {
  return data.extension() == ".sqlite" ? data : data / records_file_name;
}

bool is_for(const Attempt& attempt, const std::string& assignment, const Course& course) {
  const std::vector<const course::Assignment*> meant =
      holders_of(attempt.problem, assignment, course);
  if (meant.size() != 1 || meant.front()->name == attempt.assignment) return true;
  return is_orphan(attempt, course) && attempt.time >= meant.front()->opening.opens;
}

HandIn hand_in_of(const Attempt& attempt, const Account& owner,
                  const std::shared_ptr<const Records>& records) {
  return {.path = fmt::format("{}/submission {}/{}", owner.id, attempt.number, attempt.name),
          .time = course::Timestamp{attempt.time.time_since_epoch()},
          .repairs = attempt.repairs,
          .read = [records, number = attempt.number] { return records->program(number); },
          .receipt = attempt.number};
}

Class served_class(const std::shared_ptr<const Records>& records,
                   const std::vector<Account>& accounts, const std::vector<Attempt>& attempts,
                   const Course& course, const std::vector<CourseProblem>& graded,
                   const std::string& assignment) {
  Class found{.layout = Layout::server, .has_times = true};
  std::map<std::int64_t, size_t> places;
  for (const Account& account : accounts) {
    places[account.number] = found.students.size();
    found.students.push_back({.id = account.id,
                              .name = account.name,
                              .email = account.email,
                              .lms_id = account.other_id,
                              .candidates = std::vector<std::vector<HandIn>>(graded.size()),
                              .download_id = account.id});
  }
  std::map<std::pair<std::string, std::string>, size_t> orphans;
  std::set<std::pair<std::int64_t, std::string>> begun;
  for (const Attempt& attempt : attempts) {
    const auto problem = std::ranges::find(graded, attempt.problem, &CourseProblem::id);
    const auto place = places.find(attempt.account);
    if (problem == graded.end() || place == places.end() || !is_for(attempt, assignment, course))
      continue;
    if (is_orphan(attempt, course)) {
      ++orphans[{attempt.problem, attempt.assignment}];
      if (begun.contains({attempt.account, attempt.problem})) continue;
    } else {
      begun.emplace(attempt.account, attempt.problem);
    }
    std::vector<HandIn>& candidates =
        found.students[place->second].candidates[static_cast<size_t>(problem - graded.begin())];
    candidates.push_back(hand_in_of(attempt, accounts[place->second], records));
    candidates.back().attempt = candidates.size() - 1;
  }
  for (const auto& [names, count] : orphans)
    found.doubts.push_back(orphans_doubt(names.first, names.second, count));
  return found;
}

Class read_served_class(const fs::path& file, const Course& course,
                        const std::vector<CourseProblem>& graded, const std::string& assignment) {
  for (const CourseProblem& problem : graded) {
    if (holders_of(problem.id, assignment, course).size() < 2) continue;
    throw Error(problem.id + " is in several assignments, each with its own attempts",
                "Choose one with --assignment.");
  }
  const auto records = std::make_shared<const Records>(file, Records::Access::read);
  // Attempts are read before accounts, so that a running server cannot add an attempt whose owner
  // is missing here.
  const std::vector<Attempt> attempts = records->attempts();
  std::vector<Account> accounts = records->accounts();
  std::erase_if(accounts, [](const Account& each) { return each.is_staff; });
  sort_by_name(accounts);
  Class found = served_class(records, accounts, attempts, course, graded, assignment);
  std::vector<Student> all = std::exchange(found.students, {});
  for (size_t place = 0; place < all.size(); ++place) {
    if (!accounts[place].is_active) {
      if (!all[place].has_handed_in()) continue;
      found.doubts.push_back({.cause = "A student has been taken off the roster",
                              .path = all[place].label(),
                              .reason = "is graded, since they handed in work before that",
                              .remedy = "If they are on it under another name, put the old row "
                                        "back and give it an id. Then change the name.",
                              .students = {all[place].id}});
    }
    found.students.push_back(std::move(all[place]));
  }
  std::map<std::string, size_t> strays;
  for (const Attempt& attempt : attempts) {
    const auto is_its = [&](const CourseProblem& each) { return each.id == attempt.problem; };
    if (std::ranges::none_of(course.problems, is_its) && std::ranges::none_of(graded, is_its))
      ++strays[attempt.problem];
  }
  for (const auto& [problem, count] : strays) {
    found.doubts.push_back({.cause = "Work was handed in for a problem that the course now lacks",
                            .path = problem,
                            .reason = "has " + count_of(count, "submission"),
                            .remedy = "If you changed its id in judge.yaml, change it back."});
  }
  return found;
}

}  // namespace judge::classroom
