#include "classroom/source_copies.hpp"

#include <fmt/core.h>

#include <set>

#include "base/display.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/update.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

/// Makes any name from a course site or an archive safe to use as one part of a path.
std::string as_folder_entry(const std::string& name) {
  constexpr size_t longest = 150;
  std::string safe = shorten(replace_all(printable_line(name), "/", "_"), longest);
  if (safe == name && !safe.empty() && !safe.starts_with('.')) return safe;
  return sha256(name).hex().substr(0, 8) + "-" + safe;
}

void write_program_copy(const fs::path& folder, std::vector<File> files) {
  for (File& file : files)
    file.name = join(transformed(split(file.name, '/'), as_folder_entry), "/");
  if (folder_holds(folder, files)) return;
  fs::remove_all(folder);
  for (const File& file : files) write_file(folder / file.name, file.content);
}

struct ProgramCopy {
  fs::path folder;
  const CourseProblem* problem;
  const HandIn* hand_in;
};

std::vector<ProgramCopy> plan_copies(const fs::path& folder, const Grading& grading) {
  std::vector<ProgramCopy> copies;
  for (size_t problem = 0; problem < grading.problems.size(); ++problem) {
    const CourseProblem& entry = grading.problems[problem];
    std::set<std::string> written;
    std::set<std::string> taken;
    for (const StudentMarks& student : grading.students) {
      const std::optional<JudgedHandIn>& graded = student.submissions[problem];
      if (!graded || graded->result.language.empty() ||
          graded->result.language == language::binary_language ||
          !written.insert(graded->hand_in.path).second) {
        continue;
      }
      std::string name = as_folder_entry(student.file_stem());
      while (!taken.insert(name).second) name += "+";
      copies.push_back({folder / as_folder_entry(entry.id) / name, &entry, &graded->hand_in});
    }
  }
  return copies;
}

/// Removes everything but the marker and the folders that the new copies will use.
void remove_other_copies(const fs::path& out, const std::vector<ProgramCopy>& copies) {
  std::set<std::string> wanted;
  for (const ProgramCopy& copy : copies) wanted.insert({copy.folder, copy.folder.parent_path()});
  const auto is_wanted = [&](const fs::directory_entry& entry) {
    return wanted.contains(entry.path()) && !entry.is_symlink() && entry.is_directory();
  };
  for (const fs::directory_entry& problem : list_folder(out / "sources")) {
    if (is_wanted(problem)) {
      for (const fs::directory_entry& student : list_folder(problem.path())) {
        if (!is_wanted(student)) fs::remove_all(student.path());
      }
    } else if (problem.path() != out / sources_marker) {
      fs::remove_all(problem.path());
    }
  }
}

}  // namespace

void require_own_sources_folder(const fs::path& out, const fs::path& submissions) {
  const fs::path folder = out / "sources";
  std::error_code ignored;
  if (!path_exists(folder)) return;
  const bool is_ours = path_exists(out / sources_marker) || fs::is_empty(folder, ignored);
  if (is_ours && !is_within(fs::canonical(submissions), fs::canonical(folder))) return;
  throw Error({display_path(folder)}, "the copies of the students' sources would replace this",
              "Choose another folder with --out.");
}

void claim_results_folder(const fs::path& out) {
  update_file(out / sources_marker, "judge grade replaces everything in this folder.\n");
}

std::vector<std::string> write_source_copies(const fs::path& out, const Grading& grading,
                                             const std::vector<Language>& languages,
                                             engine::Workers& workers) {
  const fs::path folder = out / "sources";
  const std::vector<ProgramCopy> copies = plan_copies(folder, grading);
  remove_other_copies(out, copies);
  std::vector<std::string> failures(copies.size());
  workers.for_each(copies.size(), [&](size_t index) {
    const auto& [copy, problem, hand_in] = copies[index];
    try {
      write_program_copy(
          copy, engine::prepare_sources(hand_in->read(), languages, problem->id, problem->encoding)
                    .files);
    } catch (const std::exception& failure) {
      std::error_code ignored;
      fs::remove_all(copy, ignored);
      failures[index] =
          printable_line(fmt::format("{} was not copied to {}: {}", shorten(hand_in->path, 100),
                                     display_path(folder), shorten(failure.what(), 200)));
    }
  });
  std::erase(failures, "");
  // If the cause was the disk and not one file's name, this write fails too, and throws.
  if (!failures.empty()) write_file(folder / "not-copied.txt", join(failures, "\n") + "\n");
  return failures;
}

}  // namespace judge::classroom
