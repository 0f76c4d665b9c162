#pragma once

#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/match/work_file.hpp"

namespace judge::classroom {

/// The files that make one program.
struct ProgramFiles {
  WorkFiles files;
  /// The file that starts the program, if matching chose one.
  const WorkFile* start = nullptr;
  /// The path that reports show, below the class's folder or archive.
  std::string shown;
  /// How many folders down it was found.
  std::size_t depth = 0;
  std::vector<std::string> repairs;
  /// If it is not named after its problem, the name of its main file, in lower case.
  std::string unnamed_start;
  /// Which of the attempts within this one upload it belongs to, from 0 for the oldest.
  std::size_t attempt = 0;
  /// It was matched by a word of a longer name.
  bool is_guess = false;
  /// The package's own code starts it, so it has no entry point and may be only headers.
  bool is_library = false;
};

/// Builds the hand-in, and gives each file the name that the program knows it by. If two copies
/// would get the same name and nothing tells which is the later, it adds to `doubts`.
HandIn make_hand_in(const ProgramFiles& program, const FileNames& names,
                    std::vector<Doubt>& doubts);

}  // namespace judge::classroom
