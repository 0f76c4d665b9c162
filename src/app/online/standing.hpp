#pragma once

/// Marks as they stand now, by the same rules as `judge grade`.

#include "app/online/service.hpp"

namespace judge::app {

enum class Status { queued, judging, done };

/// An attempt, as far as its reader may know it.
struct AttemptLine {
  /// The attempt, with its outcome left out.
  classroom::Attempt attempt;
  Status status = Status::queued;
  /// Unless this is `full`, the verdict covers only what may be shown, and there is no score.
  course::Feedback feedback = course::Feedback::full;
  std::optional<Verdict> verdict;
  std::optional<double> score;
  /// How late the attempt is, in words for the student. Empty unless it is late.
  std::string lateness;
  bool counts = false;
};

/// How one person stands on one problem.
struct Standing {
  std::shared_ptr<const ServedProblem> served;
  std::string assignment;
  course::AttemptRule rule = course::AttemptRule::latest;
  Window window;
  /// Oldest first.
  std::vector<AttemptLine> attempts;
  /// The mark after lateness and overrides. Empty where it is not known yet or is not to be shown,
  /// and in place of a 0 for having handed in nothing so far.
  std::optional<double> mark;
  bool is_excused = false;
  bool has_closed = false;
  bool is_past_deadline = false;

  /// The attempt that counts, or the latest if the reader may not know which. Null if there is
  /// none.
  const AttemptLine* foremost_attempt() const;
};

AttemptLine line_for(Service& service, classroom::Attempt attempt, course::Feedback feedback);

/// One for each problem of the offer, as `reader` may know it.
std::vector<Standing> standings_of(Service& service, const Edition& edition, const Offer& offer,
                                   const Account& owner, const Account& reader);

/// Grades the edition's students from the stored outcomes. The only doubts are those about the
/// overrides. Work that has not been judged has no score.
Grading grade_so_far(Service& service, const Edition& edition, const Offer& offer,
                     const std::vector<classroom::Attempt>& attempts);

}  // namespace judge::app
