#pragma once

/// What a student can ask of the server. Staff can ask the same, and so try a problem out. Each
/// function throws a Refusal for what the person may not see or do.

#include "app/online/standing.hpp"

namespace judge::app {

/// A problem's id, and the name of an assignment that has it, which may be empty.
struct ProblemName {
  std::string id;
  std::string assignment;
};

struct AssignmentView {
  std::string name;
  course::Zone zone;
  /// When it opens for students, if that is still to come.
  std::optional<course::Instant> opens;
  /// Empty until it opens.
  std::vector<Standing> problems;
};

/// The assignments as they stand for `owner`. A member of staff may be the reader of a student's.
std::vector<AssignmentView> assignments_of(Service& service, const Account& owner,
                                           const Account& reader);

struct Workplace {
  Standing standing;
  classroom::Draft draft;
  /// The student's last trial, if it was for this problem.
  std::optional<Trial> trial;
  /// Why nothing can be handed in now, as a sentence. Empty if work is accepted.
  std::string obstacle;
};

Workplace open_workplace(Service& service, const Account& student, const ProblemName& problem);
File download(Service& service, const Account& student, const ProblemName& problem,
              const std::string& name);
void save_draft(Service& service, const Account& student, const ProblemName& problem,
                const classroom::Draft& draft);
void try_out(Service& service, const Account& student, const ProblemName& problem,
             std::vector<File> files, const std::string& input);

/// Returns only once the work is on the disk. `time` is when the last byte of it arrived.
classroom::Attempt hand_in(Service& service, const Account& student, const ProblemName& problem,
                           std::vector<File> files, course::Instant time);

/// The reader's own attempt, or anybody's for staff.
AttemptLine look_up(Service& service, const Account& reader, std::int64_t number);

struct AttemptReport {
  Account owner;
  Standing standing;
  AttemptLine line;
  /// Empty until it has been judged.
  std::optional<classroom::ProblemView> view;
  /// For staff, the program's files while it has not been judged. After that, `view` holds them.
  std::vector<File> source;
  /// A diagnosis or a failing input may still come.
  bool is_being_explained = false;
  /// The problem has changed, and it is to be judged again.
  bool is_outdated = false;
  /// Only for staff, since it tells of the secret tests.
  std::optional<classroom::JudgedHandIn> evidence;
};

AttemptReport report_on(Service& service, const Account& reader, std::int64_t number);

/// The attempt's files as they were sent. Several files come as a zip.
File sent_work(Service& service, const Account& reader, std::int64_t number);

}  // namespace judge::app
