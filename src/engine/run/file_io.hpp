#pragma once

#include <string>
#include <vector>

#include "engine/run/execute.hpp"
#include "engine/submission/sources.hpp"
#include "package/problem.hpp"

/// Problems whose solutions read or write named files.
namespace judge::engine {

/// The text of the submitted sources without comments, directives and what is switched off.
std::string live_text(const Sources& sources);

/// The names of the files that the submitted sources open, as far as their text shows.
std::vector<std::string> opened_files(const Sources& sources);

/// Moves the invocation's input to where the problem's solutions read it. The invocation then
/// points into `files` and `program`, which must outlive it.
void offer_input_file(const course::FileIo& files, const Program& program, Invocation& invocation);

/// The files that the run made or changed.
std::vector<File> written_files(const Program& program, const Invocation& invocation,
                                Execution& run);

struct FoundOutput {
  std::string text;
  /// What is wrong with where it was written, or nothing. It names only files that the source
  /// names, so a program cannot pass on a secret test through it.
  std::string slip;
  /// False if the output was in the wrong place and the problem does not forgive that.
  bool counts = true;
};

FoundOutput find_output(const course::FileIo& files, const Program& program,
                        const std::vector<File>& written, std::string printed);

/// What the sources get wrong about the problem's input file, or about there being none.
std::vector<std::string> input_file_hints(const course::FileIo& files, const Sources& sources);

}  // namespace judge::engine
