#pragma once

#include "classroom/marks/grading.hpp"
#include "engine/workers.hpp"

namespace judge::app {

/// Throws if grading the class into `out` would replace a file that judge did not write.
/// `import_file` is the gradebook that will be written, or empty.
void require_own_results(const fs::path& out, const classroom::Class& students,
                         const fs::path& import_file);

/// Writes every page, and removes those that judge wrote for students who are no longer there.
void write_pages(const Grading& grading, const std::vector<Language>& languages,
                 const fs::path& out, engine::Workers& workers);

/// For a download from Moodle or Canvas, returns the pages as the zip that the site takes, with its
/// path as its name, and records that in the grading. Its students must be those of the class, in
/// the same order.
std::optional<File> make_feedback_zip(const classroom::Class& students, Grading& grading,
                                      const std::vector<Language>& languages, const fs::path& out);

/// Makes the folder, and throws if we cannot write there: now, not after an hour of grading.
void require_writable_folder(const fs::path& folder);

/// Writes results.json under a temporary name before the marks and the pages, so that a full disk
/// stops the grading before it replaces those. The file gets its real name last, so that a rerun
/// after a failure still finds the earlier marks to compare with.
class PendingResults {
 public:
  PendingResults(const fs::path& target, const Grading& grading);
  PendingResults(const PendingResults&) = delete;
  PendingResults& operator=(const PendingResults&) = delete;
  ~PendingResults() { discard(); }

  void publish() const { fs::rename(pending_, target_); }

 private:
  void discard() const;

  fs::path target_;
  fs::path pending_;
};

}  // namespace judge::app
