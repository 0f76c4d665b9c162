#pragma once

#include <string>
#include <vector>

#include "engine/run/runner.hpp"
#include "engine/submission/sources.hpp"
#include "language/toolchain.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The outcome of compiling, without the files that it made.
struct CompileReport {
  /// Why it is CE, or empty.
  std::string failure;
  /// The compiler's messages, after `arrange_messages`. Files have the names that the compiler knew
  /// them by.
  std::string log;
  /// The compiler's real log, if that quotes the package's code. `log` then only says what is at
  /// fault.
  std::string teacher_log;
  /// All that the compiler printed, if it rejected sources of which some are hidden.
  std::string whole_log;
  /// Whether the compiler's output names a file that the package added.
  bool names_included_file = false;
  std::string main_class;
  std::vector<std::string> notes;
  Bytes static_size;
  /// These are reported only if the program is rejected.
  std::vector<Doubt> doubts;

  static void fields(auto& self, auto& each) {
    each(self.failure, self.log, self.main_class, self.notes, self.static_size, self.doubts);
    each(self.names_included_file, self.teacher_log, self.whole_log);
  }
};

struct Compiled {
  CompileReport report;
  /// What the program needs in order to run.
  std::vector<File> files;
  /// All that the compiler printed. It is not stored.
  std::string raw_log;
};

/// What a compiler gets beside the sources.
struct CompileExtras {
  /// These are put before the sources in the command.
  std::vector<std::string> arguments;
  /// Read-only, in sandbox::program_folder.
  const sandbox::Bundle* files = nullptr;
};

/// Runs the compiler in the sandbox. Throws if it cannot be started.
Compiled compile(Runner& runner, const language::Toolchain& toolchain, const Sources& sources,
                 const Limits& limits, const CompileExtras& extras = {});

}  // namespace judge::engine
