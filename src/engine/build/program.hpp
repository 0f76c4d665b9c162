#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "engine/cancel.hpp"
#include "language/toolchain.hpp"
#include "package/problem.hpp"
#include "sandbox/bundle.hpp"

namespace judge::engine {

/// What a command's placeholders stand for.
struct Placeholders {
  /// These are put before the sources, or before the main file if the command has no {sources}.
  std::vector<std::string> options;
  std::vector<std::string> sources;
  std::string main;
  std::string main_class;
  Bytes memory;
};

/// Where a compiler puts its output, inside its scratch folder. The name cannot clash with a
/// submission's files, because those that start with a dot are never read.
constexpr std::string_view build_folder = ".build";

language::Command fill_in(const language::Command& command, const Placeholders& values);

/// Something that compiled. Its files are fetched only when it first runs, so a regrade that finds
/// every result in the store never touches them.
class Program {
 public:
  struct Facts {
    Digest key;
    std::string main;
    std::string main_class;
    /// What its global variables take, if it is a native program.
    Bytes static_size;
    /// Put in the working folder of every run.
    std::vector<File> data;
    /// The file names that its source opens.
    std::vector<std::string> named_files;
    /// The files that were given to the compiler. `own_main` names the submission's main file if
    /// the package's driver starts the program, and `hidden` names the files that must not be
    /// quoted to a student.
    std::vector<File> sources;
    std::string own_main;
    std::vector<std::string> hidden;
    std::shared_ptr<const package::UnitTests> unit_tests;
  };

  /// What its runs have shown so far.
  struct Record {
    LongMutex timing_alone;
    LongMutex learning_labels;
    std::atomic<bool> is_slow_alone = false;
    /// It has failed, and the self-test then showed that its interpreter was not to blame.
    std::atomic<bool> is_runtime_proven = false;
  };

  Program(std::shared_ptr<const language::Toolchain> toolchain, Facts facts,
          std::function<std::vector<File>()> fetch)
      : toolchain_(std::move(toolchain)), facts_(std::move(facts)), fetch_(std::move(fetch)) {}

  const language::Toolchain& toolchain() const { return *toolchain_; }
  const Language& language() const { return toolchain_->language; }
  /// The hash of everything that it was built from.
  const Digest& key() const { return facts_.key; }
  const Facts& facts() const { return facts_; }
  /// A program with unit tests is really two programs, and `part` is the folder of one of them,
  /// such as "sample/".
  const sandbox::Bundle& files(const std::string& part = {}) const;
  /// The names in files().
  const std::vector<std::string>& file_names() const;
  Record& record() const { return record_; }

 private:
  std::shared_ptr<const language::Toolchain> toolchain_;
  Facts facts_;
  mutable Record record_;
  mutable LongMutex mutex_;
  mutable std::function<std::vector<File>()> fetch_;
  /// The files that have been fetched, by the `part` that files() was given.
  mutable std::map<std::string, sandbox::Bundle> files_;
  mutable std::vector<std::string> file_names_;
};

}  // namespace judge::engine

namespace judge {
using engine::Program;
}  // namespace judge
