#pragma once

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/build/compile.hpp"

namespace judge::engine {

/// The header from the language's `precompile` list that every compiled file includes first, or
/// nothing. Only then is it certain that precompiling it does not change what compiles.
std::string leading_header(const Sources& sources);

/// A header with which some sources are known to begin.
struct Prefix {
  /// The header is the last of its files.
  Sources sources;
  /// More compilations are sure to follow, so it is precompiled at its first use.
  bool is_due = false;
};

/// Precompiles a header once enough compilations are due to repay that. Any thread may call it.
class PrecompiledHeaders {
 public:
  explicit PrecompiledHeaders(Runner& runner) : runner_(runner) {}

  /// Says that so many more programs are about to be built. A header that could not be made for
  /// the last batch is tried again for this one.
  void expect(std::size_t builds);
  /// Counts one of them, whether or not it has to be compiled.
  void count_build();

  /// Gives the same result as the function `compile`, but may use a precompiled header. If no
  /// `prefix` is given, leading_header() chooses the header.
  Compiled compile(const language::Toolchain& toolchain, const Sources& sources,
                   const Limits& limits, const Prefix* prefix = nullptr);

 private:
  struct Header {
    /// The count of builds when it was last asked for.
    std::size_t last_wanted = 0;
    std::size_t uses = 0;
    /// The value of `uses` when precompiling was decided on, or 0 until then.
    std::size_t first_use = 0;
    LongMutex making;
    std::atomic<bool> was_tried = false;
    /// Null if the compiler could not make it.
    std::shared_ptr<const sandbox::Bundle> files;
  };

  std::shared_ptr<const sandbox::Bundle> find(const language::Toolchain& toolchain,
                                              const Prefix& prefix, const Limits& limits);

  Runner& runner_;
  std::mutex mutex_;
  std::size_t expected_ = 0;
  std::size_t counted_ = 0;
  /// The last few, by build key.
  std::map<Digest, std::shared_ptr<Header>> headers_;
};

}  // namespace judge::engine
