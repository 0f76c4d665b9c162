#pragma once

/// Builds a submission with a problem's unit tests, as two programs.
///
/// The sample program is compiled in a folder that holds no secret file, so its log is for the
/// student. The log of the secret program is only for the teacher.
///
/// In C and C++, each test source is an object file that is made from only the files that it
/// includes. Students whose headers are equal, as when the teacher gives them, thus share it.

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "engine/build/precompiled.hpp"
#include "engine/store/store.hpp"
#include "engine/workers.hpp"

namespace judge::engine {

class TestBuilder {
 public:
  using FindTools = std::function<std::shared_ptr<const language::Toolchain>(const Language&)>;

  TestBuilder(const std::vector<Language>& languages, FindTools find_tools, Runner& runner,
              Store& store, PrecompiledHeaders& headers, Workers& workers)
      : languages_(languages),
        find_tools_(std::move(find_tools)),
        runner_(runner),
        store_(store),
        headers_(headers),
        workers_(workers) {}

  /// As the function `compile`. The files of each program lie in a folder named after its side.
  /// Throws if the framework is not installed.
  Compiled compile(const Sources& sources, const Limits& limits);

  const Language& language_of(const package::UnitTests& tests) const;

 private:
  class Attempt;
  struct Object {
    LongMutex making;
    std::optional<Compiled> compiled;
    std::size_t last_use = 0;
  };

  /// Compiles each distinct object once. `prefix` is as in PrecompiledHeaders.
  Compiled object(const Sources& sources, const Limits& limits, const Prefix* prefix = nullptr);

  const std::vector<Language>& languages_;
  FindTools find_tools_;
  Runner& runner_;
  Store& store_;
  PrecompiledHeaders& headers_;
  Workers& workers_;

  std::mutex mutex_;
  std::size_t uses_ = 0;
  /// The most recently used objects, by build key. They are kept here because the store may have no
  /// room for them.
  std::map<Digest, std::shared_ptr<Object>> recent_;
};

}  // namespace judge::engine
