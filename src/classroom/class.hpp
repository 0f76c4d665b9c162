#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "course/calendar.hpp"
#include "engine/doubt.hpp"
#include "engine/submission/submission.hpp"

namespace judge::classroom {

enum class Layout { folders, canvas, moodle, blackboard, gradescope, lemon, server };

constexpr std::string_view layout_names[] = {"folders",    "canvas", "moodle", "blackboard",
                                             "gradescope", "lemon",  "server"};

/// The layout's name, as --layout and the JSON spell it.
constexpr std::string_view to_string(Layout layout) {
  return layout_names[static_cast<int>(layout)];
}

/// A file or folder that was not judged, and why.
struct Remark {
  /// The path below the class's folder or archive: "ada/notes.txt". A folder ends in a slash.
  std::string path;
  std::string reason;

  auto operator<=>(const Remark&) const = default;
};

/// Takes a path as in Remark, and removes the class's root and the student's own folder or archive.
inline std::string path_in_own_folder(std::string path, const std::string& root) {
  if (path.starts_with(root)) path.erase(0, root.size());
  const size_t slash = path.find('/');
  return slash == std::string::npos || slash + 1 == path.size() ? path : path.substr(slash + 1);
}

/// The members of a group share their files, so the same remark arises once for each member.
inline void drop_repeated_remarks(std::vector<Remark>& remarks) {
  std::set<Remark> seen;
  std::erase_if(remarks, [&](const Remark& remark) { return !seen.insert(remark).second; });
}

/// The doubt about a file that judge will not or cannot read.
inline Doubt refusal_doubt(const std::string& path, const std::string& reason) {
  return {.cause = "A file was refused",
          .path = path,
          .reason = reason,
          .remedy = "If it holds the work, ask for it again as plain source files."};
}

struct Commit {
  std::string id;
  /// The committer's date.
  course::Instant time;

  std::string short_id() const { return id.substr(0, 7); }
};

/// What a student's git repository holds.
struct History {
  /// The repository's path below the class's folder or archive. Empty if the student has no
  /// repository.
  std::string path;
  /// HEAD, and then its first parents.
  std::vector<Commit> commits;
  /// There are older commits, which the repository lacks or which are too many to read.
  bool is_cut = false;
  /// Why the repository was not read, worded to follow its path. Empty if it was read.
  std::string refusal;
  /// None of the commits is early enough to be judged.
  bool is_all_late = false;
  /// Some commits after the deadline are not judged.
  bool has_commits_left_out = false;
  /// The branches whose last commit HEAD does not hold.
  std::vector<std::string> unmerged;
  /// Commits that cannot be read, though an earlier one can.
  std::vector<Remark> unreadable;
};

/// The ids of the commits to judge, by Student::download_id. An empty id stands for the files as
/// they lie in the folder. A student who is not listed is judged on those files too.
using WantedCommits = std::map<std::string, std::set<std::string>>;

/// One program that a student handed in for one problem.
struct HandIn {
  /// Its path below the class's folder or archive. A folder ends in a slash.
  std::string path;
  /// When the course site received it. A file's own date is never taken for this.
  std::optional<course::Timestamp> time;
  /// What was done to make a program of it, each as a printable sentence.
  std::vector<std::string> repairs;
  /// Returns the repaired files. Any thread may call it, any number of times, even after the Class
  /// is gone. It throws if the files cannot be read, which is no fault of the program.
  std::function<Submission()> read;
  /// Whether the rule for attempts chose it over another upload.
  bool displaces_an_attempt = false;
  /// Which of the student's attempts at the problem it belongs to, from 0 for the oldest.
  std::size_t attempt = 0;
  /// False for a report or the like that is only named after the problem.
  bool may_be_a_program = true;
  /// Counted from the student's own deadline. It is 0 if the time is not known.
  int days_late = 0;
  bool is_too_late = false;
  /// Turns a score into the mark after the late penalty. Empty unless the hand-in is late.
  std::function<double(double score)> after_penalty;
  /// How late it is, in words for the student: "2 days late (handed in ..., due ...)". Empty unless
  /// it is late.
  std::string lateness;
  /// Set if the hand-in has a deadline but no known time. The text says why the worksheet's time
  /// cannot be used, and is empty if no worksheet gave one.
  std::optional<std::string> time_fault;
  /// The path by which an override's `file` would name it.
  std::string own_path;
  /// It was matched to its problem only by a word within a longer name.
  bool is_guess = false;
  /// An override exempts it from `give_up_after`.
  bool is_judged_in_full = false;
  /// The id of the commit that it is from. Empty for files as they are.
  std::string commit;
  /// Its number in the records of `judge serve`. Otherwise 0.
  std::int64_t receipt = 0;
};

/// The most programs that are judged for one attempt at one problem, so that no upload can multiply
/// the time that grading takes.
constexpr std::size_t most_candidates = 5;

/// How a file finds its way back to a student through Moodle or Canvas.
struct ReturnAddress {
  /// What the file's name must start with. Empty if the download gives no way back.
  std::string prefix;
  /// Canvas's number of the upload, which the members of a group share. Otherwise 0.
  std::uint64_t attachment = 0;
  /// The download or a sheet leaves in doubt whose work this is.
  bool is_unsure = false;
  /// A file sent to this address would reach a whole group, although each member handed in their
  /// own work to `judge serve`.
  bool reaches_others = false;
};

struct Student {
  /// Unique in the class, and the same in every download as far as the layout allows.
  std::string id;
  /// The name as the download spells it. Canvas runs the words together: "doejane".
  std::string name;
  std::string email;
  /// Canvas's user id, Moodle's participant id, Blackboard's username or Gradescope's sid.
  /// Empty if there is none.
  std::string lms_id;
  /// Names the group, for group work. Each known member is a Student with the same hand-ins.
  std::string group;
  /// For a group's work on Canvas, the user id of the member under whom it is filed.
  std::string uploader;
  /// The work is a group's on Canvas, and no sheet names the group's other members.
  bool has_unknown_teammates = false;
  /// The download has nothing of theirs, and only a sheet knows them.
  bool is_absent = false;
  /// The course site marked the work as late, without saying by how much.
  bool marked_late = false;
  /// For each problem being graded, the programs that may be the submission: usually one or none.
  /// They are in the order of their attempts.
  std::vector<std::vector<HandIn>> candidates;
  /// Their own files that are not judged, under the names that they know them by.
  std::vector<Remark> unjudged;
  /// The id that the download has their files under, which may be a group's. Empty if they are
  /// absent.
  std::string download_id;
  ReturnAddress return_address;
  /// Empty unless commits are graded.
  History history;

  bool has_handed_in() const {
    return !std::ranges::all_of(candidates, &std::vector<HandIn>::empty);
  }
  /// "exampleada (101)", or the id alone if that is the name.
  std::string label() const { return name.empty() || name == id ? id : name + " (" + id + ")"; }
};

/// Who handed in what, whatever layout it was found in.
struct Class {
  Layout layout = Layout::folders;
  /// The folder that the students were found in, below what was given. Usually empty.
  std::string root;
  /// Whether the layout says when work was handed in.
  bool has_times = false;
  std::vector<Student> students;
  /// Files and folders that are not judged.
  std::vector<Remark> unmatched;
  /// What was ambiguous or refused, and so needs a look.
  std::vector<Doubt> doubts;
  /// By the path of a program that matches no problem: what its student called it.
  std::map<std::string, std::string> unknown_names;
  /// The site that the return addresses are for, where the work did not come from it.
  std::optional<Layout> return_site;

  /// With groups, the download is sorted by the groups' names, so reports must sort the students.
  bool has_groups() const {
    return std::ranges::any_of(students, [](const Student& each) { return !each.group.empty(); });
  }
};

}  // namespace judge::classroom
