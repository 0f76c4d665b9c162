#include "classroom/match/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/strings.hpp"

namespace judge::classroom {
namespace {

/// Removes the attempts that cannot count, and lists them in `left_out`.
void keep_chosen_attempts(std::vector<HandIn>& candidates, const std::string& problem,
                          course::AttemptRule rule, std::vector<Remark>& left_out) {
  // Commits are left alone, since the deadline has already chosen among them.
  if (candidates.empty() || candidates.back().attempt == 0 || !candidates.back().commit.empty())
    return;
  const std::string all = count_of(candidates.back().attempt + 1, "attempt");
  const auto leave_out = [&](const auto& is_out, const std::string& reason) {
    for (const HandIn& hand_in : candidates) {
      if (is_out(hand_in)) left_out.push_back({hand_in.path, reason});
    }
    return std::erase_if(candidates, is_out) > 0;
  };
  const bool is_one_too_late =
      !std::ranges::all_of(candidates, &HandIn::is_too_late) &&
      leave_out([](const HandIn& each) { return each.is_too_late; },
                fmt::format("too late to count, so an earlier attempt at {} does", problem));
  const bool has_lost_a_paper =
      std::ranges::any_of(candidates, &HandIn::may_be_a_program) &&
      leave_out([](const HandIn& each) { return !each.may_be_a_program; },
                fmt::format("in no known language, so another attempt at {} counts", problem));
  const std::string word = course::attempt_rule_names()[static_cast<size_t>(rule)];
  if (rule != course::AttemptRule::best) {
    const size_t chosen =
        candidates[rule == course::AttemptRule::latest ? candidates.size() - 1 : 0].attempt;
    leave_out([&](const HandIn& each) { return each.attempt != chosen; },
              fmt::format("another attempt at {} counts", problem));
  }
  for (HandIn& hand_in : candidates) {
    hand_in.displaces_an_attempt = rule != course::AttemptRule::best;
    hand_in.repairs.push_back(
        is_one_too_late    ? fmt::format("Of {}, the {} that is not too late counts.", all, word)
        : has_lost_a_paper ? fmt::format("Of {}, the {} that is a program counts.", all, word)
                           : fmt::format("The {} of {} counts.", word, all));
  }
}

}  // namespace

void choose_attempts(Class& students, const std::vector<CourseProblem>& problems,
                     course::AttemptRule rule) {
  for (Student& student : students.students) {
    std::vector<Remark> left_out;
    for (size_t index = 0; index < problems.size(); ++index) {
      keep_chosen_attempts(student.candidates[index], problems[index].id, rule, left_out);
    }
    // On a server it is usual to hand in many times, and each student sees their own list there.
    if (students.layout == Layout::server) continue;
    append(students.unmatched, left_out);
    for (const auto& [path, reason] : left_out) {
      student.unjudged.push_back({path_in_own_folder(path, students.root), reason});
    }
  }
  drop_repeated_remarks(students.unmatched);
}

std::size_t count_rivals(const std::vector<HandIn>& candidates, const HandIn& one) {
  return static_cast<size_t>(std::ranges::count(candidates, one.attempt, &HandIn::attempt));
}

}  // namespace judge::classroom
