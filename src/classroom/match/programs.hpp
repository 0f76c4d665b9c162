#pragma once

#include <cstddef>
#include <optional>
#include "classroom/match/rivals.hpp"

namespace judge::classroom {

/// Gathers a student's files into programs, by which of them use which.
class ProgramFinder {
 public:
  explicit ProgramFinder(const FileNames& names) : names_(names) {}

  /// Until the files have been studied, nothing is known of which start a program or use another.
  bool is_studied = false;

  bool is_work_for(const WorkFile& file, std::size_t problem) const;
  /// The problem that the file is named after.
  std::optional<std::size_t> problem_of(const WorkFile& file) const;
  WorkFiles starts_among(const WorkFiles& files) const;

  /// The program made of the file and what it uses, or of a main file that uses it.
  ProgramFiles program_around(const WorkFile& file, const WorkFiles& pool,
                              std::size_t problem) const;
  /// The files as one program, or as one for each file that could start it.
  Programs programs_in(WorkFiles files, std::size_t problem) const;
  /// The programs in the folder that encloses `member` and lies `depth` folders down.
  Programs programs_in_folder(const WorkFile& member, std::size_t depth, WorkFiles pool,
                              std::size_t problem) const;

 private:
  /// Leaves out the code that is named after another problem, unless this one's uses it.
  WorkFiles without_other_libraries(WorkFiles files, std::size_t problem) const;

  const FileNames& names_;
};

}  // namespace judge::classroom
