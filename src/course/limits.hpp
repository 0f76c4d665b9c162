#pragma once

#include <optional>
#include <string>

#include "base/units.hpp"

// The conditions of a run, which both judge.yaml and a package may state.
namespace judge::course {

/// What one run of a program may use.
struct Limits {
  Duration time = std::chrono::seconds(1);
  Bytes memory = mib(256);
  Bytes output = mib(8);
};

/// Limits that replace a problem's own.
struct LimitOverride {
  std::optional<Duration> time;
  std::optional<Bytes> memory;

  Limits over(Limits limits) const {
    return {time.value_or(limits.time), memory.value_or(limits.memory), limits.output};
  }
};

/// The files that a solution reads and writes. An empty name means the standard stream.
struct FileIo {
  std::string input;
  std::string output;
  /// Whether a program is forgiven for using the standard streams instead, or for a slip in a
  /// file's name. The result still mentions the mistake.
  bool is_lenient = false;

  bool is_used() const { return !input.empty() || !output.empty(); }
};

}  // namespace judge::course

namespace judge {
using course::Limits;
}  // namespace judge
