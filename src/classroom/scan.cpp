#include "classroom/scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/hand_in.hpp"

namespace judge {
namespace {

/// Left by a file manager, an editor or git.
bool is_clutter(std::string_view name) {
  constexpr std::string_view names[] = {".DS_Store", "__MACOSX",   "Thumbs.db",  "desktop.ini",
                                        ".git",      ".gitignore", ".gitkeep",   ".gitattributes",
                                        ".idea",     ".vscode",    "__pycache__"};
  return name.starts_with("._") || contains(names, name);
}

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

class StudentScanner {
 public:
  StudentScanner(const Course& course, const std::vector<CourseProblem>& graded)
      : languages_(course.languages), graded_count_(graded.size()) {
    for (const CourseProblem& problem : graded) ids_.push_back(problem.id);
    for (const CourseProblem& problem : course.problems) ids_.push_back(problem.id);
  }

  Student scan(const fs::path& folder, std::vector<Remark>& unmatched) const {
    const std::string id = folder.filename().string();
    Student student{.id = id, .name = id};
    student.candidates.resize(graded_count_);
    std::vector<fs::directory_entry> entries;
    try {
      entries = list_folder(folder);
    } catch (const Error& error) {
      for (std::vector<HandIn>& candidates : student.candidates) {
        candidates.push_back(
            {.path = id + "/", .read = [error]() -> Submission { throw Error(error); }});
      }
    }
    const auto leave_out = [&](const FolderEntry& entry, std::string reason) {
      unmatched.push_back(
          {fmt::format("{}/{}{}", id, entry.name, entry.is_folder ? "/" : ""), std::move(reason)});
    };

    std::vector<std::vector<FolderEntry>> named(graded_count_);
    for (const fs::directory_entry& found : entries) {
      std::error_code ignored;
      const FolderEntry entry{found.path().filename().string(), found.is_directory(ignored)};
      if (is_clutter(entry.name)) continue;
      const std::optional<size_t> problem = problem_of(entry);
      if (!problem) leave_out(entry, why_unmatched(entry));
      if (problem && *problem < graded_count_) named[*problem].push_back(entry);
    }
    for (size_t problem = 0; problem < graded_count_; ++problem) {
      // What is left of a build, or a report, does not compete with the source beside it.
      int best = 0;
      for (const FolderEntry& entry : named[problem]) best = std::max(best, rank_of(entry));
      for (const FolderEntry& entry : named[problem]) {
        if (rank_of(entry) == best) {
          student.candidates[problem].push_back(
              {.path = id + "/" + entry.name,
               .read = [folder, name = entry.name] { return read_hand_in(folder, name); }});
        } else {
          leave_out(entry, fmt::format("in no known language; another file is judged for {}",
                                       ids_[problem]));
        }
      }
    }
    return student;
  }

 private:
  /// Letter case decides only between ids that differ in nothing else: Java wants Sum.java.
  std::optional<size_t> problem_of(const FolderEntry& entry) const {
    const std::string stem = entry.is_folder ? entry.name : fs::path(entry.name).stem().string();
    for (const bool exact : {true, false}) {
      for (const std::string& name : {entry.name, stem}) {
        const auto found = std::find_if(ids_.begin(), ids_.end(), [&](const std::string& id) {
          return exact ? id == name : to_lower(id) == to_lower(name);
        });
        if (found != ids_.end()) return static_cast<size_t>(found - ids_.begin());
      }
    }
    return std::nullopt;
  }

  /// Source code, then what may be a compiled program, then anything else.
  int rank_of(const FolderEntry& entry) const {
    if (entry.is_folder || language_of_file(languages_, entry.name) != nullptr) return 2;
    return fs::path(entry.name).has_extension() ? 0 : 1;
  }

  std::string why_unmatched(const FolderEntry& entry) const {
    const std::string name = to_lower(entry.name.substr(0, entry.name.find('.')));
    std::string hint = suggest(name, ids_);
    if (!hint.starts_with("Did")) hint.clear();
    for (const std::string& id : ids_) {
      if (hint.empty() && id.size() > 2 && name.find(to_lower(id)) != std::string::npos) {
        hint = suggest(id, {id});
      }
    }
    return hint.empty() ? "matches no problem" : "matches no problem. " + hint;
  }

  const std::vector<Language>& languages_;
  /// The graded problems, and then the course's.
  std::vector<std::string> ids_;
  size_t graded_count_;
};

fs::path resolve_class_folder(const fs::path& folder) {
  std::error_code failure;
  if (fs::is_directory(folder, failure)) return fs::canonical(folder);
  const Location where{printable_line(display_path(folder))};
  if (!fs::exists(folder, failure)) {
    throw Error(where, "there is no such folder",
                "Give the folder that holds the students' folders.");
  }
  throw Error(where, "this is a file, not a folder of students",
              "Unpack an archive first. For one submission, use judge run.");
}

bool holds_a_package(const fs::path& folder, const std::vector<CourseProblem>& problems) {
  return std::ranges::any_of(problems, [&](const CourseProblem& problem) {
    std::error_code ignored;
    return is_within(fs::weakly_canonical(problem.path, ignored), folder);
  });
}

bool handed_in_nothing(const Student& student) {
  return std::ranges::all_of(student.candidates, [](const auto& names) { return names.empty(); });
}

}  // namespace

Class scan_class(const fs::path& folder, const Course& course,
                 const std::vector<CourseProblem>& graded, const fs::path& out) {
  const fs::path root = resolve_class_folder(folder);
  const StudentScanner scanner(course, graded);
  std::vector<fs::directory_entry> entries = list_folder(root);
  std::sort(entries.begin(), entries.end(), [](const auto& left, const auto& right) {
    return natural_less(left.path().native(), right.path().native());
  });

  Class found;
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (is_clutter(name)) continue;
    if (entry.is_symlink(ignored)) {
      found.unmatched.push_back({name, "a link is not followed; put a copy in its place"});
    } else if (!entry.is_directory(ignored)) {
      found.unmatched.push_back({name, "not in a student's folder"});
    } else if (holds_a_package(entry.path(), graded)) {
      found.unmatched.push_back({name + "/", "holds a problem package, so it is no student's"});
    } else {
      std::vector<Remark> unmatched;
      Student student = scanner.scan(entry.path(), unmatched);
      if (handed_in_nothing(student)) {
        if (fs::equivalent(entry.path(), out, ignored)) continue;
        if (name.starts_with('.')) {
          found.unmatched.push_back({name + "/", "a hidden folder with no submission"});
          continue;
        }
      }
      found.students.push_back(std::move(student));
      found.unmatched.insert(found.unmatched.end(), unmatched.begin(), unmatched.end());
    }
  }
  if (found.students.empty()) {
    throw Error({printable_line(display_path(folder))}, "there are no students' folders in here",
                "Lay the class out as <student>/<problem>.<ext> or <student>/<problem>/, "
                "in folders that are not links.");
  }
  return found;
}

}  // namespace judge
