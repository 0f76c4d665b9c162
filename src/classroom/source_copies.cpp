#include "classroom/source_copies.hpp"

#include <fmt/core.h>

#include <set>

#include "base/display.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

/// One part of a path, whatever a course site or an archive called it.
std::string as_folder_entry(const std::string& name) {
  constexpr size_t longest = 150;
  std::string safe = shorten(replace_all(printable_line(name), "/", "_"), longest);
  if (safe == name && !safe.empty() && !safe.starts_with('.')) return safe;
  return sha256(name).hex().substr(0, 8) + "-" + safe;
}

void write_program_copy(const fs::path& folder, const engine::Sources& sources) {
  for (const File& file : sources.files) {
    fs::path path = folder;
    for (const std::string& part : split(file.name, '/')) path /= as_folder_entry(part);
    write_file(path, file.content);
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

std::vector<std::string> write_source_copies(const fs::path& out, const Grading& grading,
                                             const std::vector<Language>& languages) {
  const fs::path folder = out / "sources";
  write_file(out / sources_marker, "judge grade replaces everything in this folder.\n");
  for (const fs::directory_entry& entry : list_folder(folder)) {
    if (entry.path() != out / sources_marker) fs::remove_all(entry.path());
  }
  std::vector<std::string> failures;
  for (size_t problem = 0; problem < grading.problems.size(); ++problem) {
    const CourseProblem& entry = grading.problems[problem];
    std::set<std::string> written;
    std::set<fs::path> taken;
    for (const StudentMarks& student : grading.students) {
      const std::optional<JudgedHandIn>& graded = student.submissions[problem];
      if (!graded || graded->result.language.empty() ||
          graded->result.language == language::binary_language ||
          !written.insert(graded->hand_in.path).second) {
        continue;
      }
      fs::path copy = folder / as_folder_entry(entry.id) / as_folder_entry(student.file_stem());
      while (!taken.insert(copy).second) copy += "+";
      try {
        write_program_copy(copy, engine::prepare_sources(graded->hand_in.read(), languages,
                                                         entry.id, entry.encoding));
      } catch (const std::exception& failure) {
        std::error_code ignored;
        fs::remove_all(copy, ignored);
        failures.push_back(printable_line(
            fmt::format("{} was not copied to {}: {}", shorten(graded->hand_in.path, 100),
                        display_path(folder), shorten(failure.what(), 200))));
      }
    }
  }
  // If the disk is at fault rather than a name, this throws.
  if (!failures.empty()) write_file(folder / "not-copied.txt", join(failures, "\n") + "\n");
  return failures;
}

}  // namespace judge::classroom
