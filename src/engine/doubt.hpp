#pragma once

#include <string>
#include <vector>

namespace judge::engine {

/// An entry of the teacher's list "Needs a look": a guess that judge made, or something odd.
struct Doubt {
  /// The doubts that later steps look for. The others are only shown.
  enum class Kind { other, given_up, memory_unchecked, unjudged_source };

  Kind kind = Kind::other;
  /// A heading without a full stop, the same for every entry that has this cause.
  std::string cause;
  /// What the doubt is about, usually a path in the download. A SubmissionResult leaves it empty,
  /// and the grading fills it in.
  std::string path;
  /// What happened, worded to follow the path, such as "matches no problem".
  std::string reason;
  /// What the teacher can do about it, in whole sentences.
  std::string remedy;
  /// The keys of an override that would settle it, such as "handed_in: TIME".
  std::string override_keys;
  /// The ids of the students whom it concerns, and that of the problem if there is just one.
  std::vector<std::string> students;
  std::string problem;
  bool may_change_mark = true;

  static void fields(auto& self, auto& each) {
    each(self.kind, self.cause, self.path, self.reason, self.remedy, self.override_keys);
    each(self.students, self.problem, self.may_change_mark);
  }
};

/// A cause that several steps of preparing a submission can find.
constexpr const char* unclear_program = "It is not clear which file is the program";

/// The override keys for a mark that only a person can give.
constexpr const char* manual_score = "score: POINTS";

}  // namespace judge::engine

namespace judge {
using engine::Doubt;
}  // namespace judge
