#pragma once

/// When a student's code compiles by itself but not with the teacher's, the compiler's log quotes
/// the teacher's source, and a student can steer what it quotes. So the log is never shown, not
/// even in part. It only helps to choose among the student's own declarations and among fixed
/// sentences.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "engine/build/mismatch.hpp"

namespace judge::engine {

/// A student who steers the compiler can learn a few bits of the hidden code from each finding, so
/// only a few are shown.
constexpr std::size_t most_findings = 4;

struct MisfitFinding {
  Mismatch mismatch = Mismatch::unknown;
  /// Declared by the student or by the reference.
  std::string name;
  /// One of the student's files, or empty. The line may be 0.
  std::string file;
  std::size_t line = 0;

  bool operator==(const MisfitFinding&) const = default;
};

/// One printable line with its place. `what` is as in Misfit.
std::string headline_of(const MisfitFinding& finding, std::string_view what);

/// Whether the student's name was probably meant as the right one.
bool is_misspelling(const std::string& own, const std::string& right);

struct Misfit {
  /// All that the compiler or the linker printed.
  std::string_view log;
  /// The student's files, which compile by themselves.
  const std::vector<File>& own;
  /// The teacher's sources that use them.
  const std::vector<File>& hidden;
  /// The files of a right solution, or none.
  const std::vector<File>& reference;
  /// What to call `hidden`, such as "the secret tests".
  std::string_view what;
};

/// A short printable log for the student, whose first line can stand alone. It holds only fixed
/// wording, names and lines of `own`, and the name of what is missing if the reference declares it.
std::string explain_misfit(const Misfit& misfit);

}  // namespace judge::engine
