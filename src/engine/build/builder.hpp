#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/build/precompiled.hpp"
#include "engine/build/program.hpp"
#include "engine/memo.hpp"
#include "engine/store/store.hpp"
#include "engine/unit/test_builder.hpp"

namespace judge::engine {

struct Build {
  /// Null for CE.
  std::shared_ptr<const Program> program;
  /// Why it is CE.
  std::string failure;
  /// The compiler's messages, errors first, with the names that the files were handed in under.
  std::string log;
  /// The compiler's real log, if that quotes the package's code. `log` then only says what is at
  /// fault.
  std::string teacher_log;
  std::string whole_log;
  bool names_included_file = false;
  std::vector<std::string> notes;
  /// These are reported only if the program is rejected.
  std::vector<Doubt> doubts;
};

/// Turns sources into programs, compiling each distinct one once. Any thread may call it.
///
/// Every program that runs is built here. So this is where a toolchain is refused if its programs
/// could read the problem, or one of the private paths.
class Builder {
 public:
  using Tools = std::shared_ptr<const language::Toolchain>;

  Builder(std::vector<Language> languages, std::vector<fs::path> private_paths, Runner& runner,
          Store& store, Workers& workers);

  const std::vector<Language>& languages() const { return languages_; }

  /// Replaces the private paths, for every build that starts afterwards.
  void set_private_paths(std::vector<fs::path> paths);

  /// The language as it is installed now. Throws if it is not.
  Tools toolchain(const Language& language);

  /// Announces how many builds are coming, so that a header can be precompiled if that will pay.
  void expect_builds(std::size_t count) { headers_.expect(count); }

  /// Throws if the toolchain is missing or broken, which must not pass for the student's CE.
  Build build(const Problem& problem, const Sources& sources);

  /// A package's checker, validator, generator or reference, built once for each load. C and
  /// C++ sources get judge_checker.hpp beside them. Throws if it does not compile.
  const Program& package_program(const Problem& problem, const package::ProgramSource& source);

  /// Builds a package's program from files that have been read already. Each call builds it anew or
  /// takes it from the store.
  std::shared_ptr<const Program> package_program(const Problem& problem,
                                                 const package::ProgramSource& source,
                                                 Submission files);

  /// Compiles the language's self-test anew and runs it. Throws unless it prints the right sum.
  void prove_toolchain(const Language& language);
  /// Call this after a program has failed. It throws if the interpreter fails the self-test too,
  /// since the failure is then not the student's.
  void prove_runtime(const Program& program);
  /// Whether a small program compiles and ends well. Nothing is stored, so the answer changes as
  /// soon as what the program needs is installed.
  bool succeeds(const Language& language, const std::string& source,
                const std::vector<std::string>& environment);

 private:
  void require_private(const language::Toolchain& tools, const Problem& problem);
  /// Empty if compiling failed and the toolchain changed meanwhile. The change may be to blame, so
  /// the caller tries again.
  std::optional<Build> build_with(const Tools& tools, const Sources& sources, const Limits& limits);
  Compiled compile_anew(const language::Toolchain& tools, const Sources& sources,
                        const Limits& limits);
  std::optional<Sources> self_test_of(const Language& language) const;
  void require_sum(const Language& language, const Program* self_test, std::string fault);

  std::vector<Language> languages_;
  Language scripts_;
  Runner& runner_;
  Store& store_;
  PrecompiledHeaders headers_{runner_};
  TestBuilder test_builder_;
  PerLoad<Memo<std::string, std::shared_ptr<const Program>>> package_programs_;

  struct Slot;
  struct Installed {
    std::mutex mutex;
    Tools tools;
  };
  /// Guards the members below.
  std::mutex mutex_;
  std::vector<fs::path> private_paths_;
  /// By language id.
  std::map<std::string, Installed> installed_;
  /// By build key.
  std::map<Digest, std::weak_ptr<Slot>> slots_;
};

/// The hash of everything that decides how the sources compile.
Digest build_key(const Sources& sources, const Digest& toolchain, const Limits& limits,
                 sandbox::Level level);

}  // namespace judge::engine
