#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "engine/submission/submission.hpp"

namespace judge::classroom {

/// What may be unpacked from one upload to the server.
constexpr Bytes largest_unpacked_upload = mib(16);
constexpr std::size_t most_unpacked_files = 5000;

struct UploadedProgram {
  Submission program;
  /// What was done to make a program of the files, and what was left out, each as a printable
  /// sentence.
  std::vector<std::string> repairs;
  /// Why the files are not one program, as whole sentences for the student. Otherwise empty.
  std::string refusal;
};

/// Finds the program in the files that a student sent for this problem, as it would be found in a
/// course site's download. `is_library` is as in ScanOptions. Throws if there is no room to unpack.
UploadedProgram program_in(const std::vector<File>& sent, const CourseProblem& problem,
                           bool is_library, const std::vector<Language>& languages);

}  // namespace judge::classroom
