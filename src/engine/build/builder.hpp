#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "engine/build/compile.hpp"
#include "engine/build/precompiled.hpp"
#include "engine/build/program.hpp"
#include "engine/memo.hpp"
#include "engine/store/store.hpp"

namespace judge::engine {

struct Build {
  /// Null for CE.
  std::shared_ptr<const Program> program;
  /// Why it is CE.
  std::string failure;
  std::string log;
  std::vector<std::string> notes;
};

/// Turns sources into programs, compiling each distinct one once. Any thread may call it.
class Builder {
 public:
  Builder(std::vector<Language> languages, Runner& runner, Store& store);

  const std::vector<Language>& languages() const { return languages_; }

  /// Throws if the language is not installed.
  const language::Toolchain& toolchain(const Language& language);

  /// Says that so many builds are about to be asked for, which may make it worth preparing.
  void expect_builds(std::size_t count) { headers_.expect(count); }

  /// Throws if the toolchain is missing or broken, which must not pass for the student's CE.
  Build build(const Sources& sources, const Limits& limits);

  /// A package's checker, validator, generator or reference, built once for this process. C and
  /// C++ sources get judge_checker.hpp beside them. Throws if it does not compile.
  const Program& package_program(const Problem& problem, const package::ProgramSource& source);

  /// The same for files that are already read, built anew or taken from the store.
  std::shared_ptr<const Program> package_program(const Problem& problem,
                                                 const package::ProgramSource& source,
                                                 Submission files);

  /// Builds and runs the language's self-test. Throws unless it prints the right sum.
  void prove_toolchain(const Language& language);

 private:
  /// A failure is stored only after the self-test has shown that the toolchain is not to blame.
  enum class Proof { on_failure, none };
  Build build_once(const Sources& sources, const Limits& limits, Proof proof);

  std::vector<Language> languages_;
  Language scripts_;
  Runner& runner_;
  Store& store_;
  PrecompiledHeaders headers_{runner_};
  Memo<std::string, language::Toolchain> toolchains_;
  Memo<std::string, bool> proofs_;
  Memo<fs::path, std::shared_ptr<const Program>> package_programs_;

  struct Slot;
  std::mutex slots_mutex_;
  std::map<Digest, std::shared_ptr<Slot>> slots_;
};

/// The hash of everything that decides how the sources compile.
Digest build_key(const Sources& sources, const Digest& toolchain, const Limits& limits,
                 sandbox::Level level);

}  // namespace judge::engine
