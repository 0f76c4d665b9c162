#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/marks/grading.hpp"
#include "classroom/marks/overrides.hpp"
#include "classroom/roster/enrolment.hpp"

namespace judge::classroom {

/// Deadlines and overrides, as they bear on one grading. Whatever can be wrong with them is found
/// before any program is judged.
class TermRules {
 public:
  /// Without an `assignment`, each problem has the deadline of the one assignment that lists it.
  TermRules(const Course& course, const std::string& assignment,
            const std::vector<CourseProblem>& problems);

  /// The assignment that all the problems belong to, or null.
  const course::Assignment* assignment() const;
  /// Whether that assignment has problems that are not being graded.
  bool is_partial() const;
  /// Whether the entry is about any of the problems being graded.
  bool concerns(const Override& entry) const;

  /// Throws if the entry could mean two students, or contradicts an earlier one.
  void add_override(const Override& entry, const Enrolment& enrolment, const Class& students);
  /// Takes the times of hand-ins from a Moodle worksheet. Other sheets have none.
  void add_times(const Roster& roster, const Pairing& pairing);

  /// Tells each hand-in how late it is, after all overrides and times have been added. Both the
  /// choice among attempts and the marks go by that.
  void assess_lateness(Class& students) const;
  /// Adds the adjustments, and says where lateness could not be judged. The grading's students are
  /// those of the class, in its order.
  void apply(const Class& students, Grading& grading) const;

 private:
  class Marker;

  bool concerns(const Override& entry, std::size_t problem) const;
  /// Whether the entry is about everything being graded, as a whole.
  bool is_for_total(const Override& entry) const;
  const course::Deadline* deadline(std::size_t problem) const;
  /// Of the student's overrides for the problem that pass the test, the narrowest. Null if none
  /// does.
  const Override* narrowest(std::size_t student, std::size_t problem,
                            bool (*test)(const Override&)) const;
  const Override* extension(std::size_t student, std::size_t problem) const;
  /// With the student's extension. The problem must have a deadline.
  course::Deadline own_deadline(std::size_t student, std::size_t problem) const;
  /// Records the hand-in's time fault if there is no time.
  std::optional<course::Instant> hand_in_time(std::size_t student, std::size_t problem,
                                              HandIn& hand_in) const;
  void assess(std::size_t student, std::size_t problem, HandIn& hand_in) const;
  /// Why a relevant entry can have no effect, or nothing.
  std::string fault_of(const Override& entry) const;

  const Course& course_;
  const std::vector<CourseProblem>& problems_;
  /// Parallel to the problems. Null for one that is in no assignment, or in several.
  std::vector<const course::Assignment*> assignments_;
  /// By the student's place in the class.
  std::map<std::size_t, std::vector<Override>> overrides_;
  std::map<std::size_t, std::string> worksheet_times_;
  std::vector<Doubt> doubts_;
  std::vector<std::string> warnings_;
};

}  // namespace judge::classroom
