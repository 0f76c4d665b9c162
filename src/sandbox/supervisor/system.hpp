#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/failed_call.hpp"

/// The supervisor links no library of ours, and avoids streams and std::filesystem, to stay small.
namespace judge::supervisor {

using sandbox::SetupStep;

struct CallFailure : std::runtime_error {
  CallFailure(const std::string& message, sandbox::FailedCall failed)
      : std::runtime_error(message), call(failed) {}

  sandbox::FailedCall call;
};

/// Throws a CallFailure that reads "<step>: <errno in words>", to follow "the sandbox cannot".
[[noreturn]] void fail(std::string_view step, SetupStep kind = SetupStep::other);

/// Returns a system call's result, or fails with the step if it is negative.
template <typename Result>
Result must(Result result, std::string_view step, SetupStep kind = SetupStep::other) {
  if (result < 0) fail(step, kind);
  return result;
}

/// Makes the system calls that the seccomp filter keeps from programs.
class Privilege {
 public:
  explicit Privilege(std::uint64_t cookie) : cookie_(cookie) {}

  std::uint64_t cookie() const { return cookie_; }

  long call(long number, const auto&... arguments) const {
    const long words[5] = {word(arguments)...};
    return ::syscall(number, words[0], words[1], words[2], words[3], words[4], cookie_);
  }

 private:
  template <typename Value>
  static long word(Value value) {
    if constexpr (std::is_pointer_v<Value> || std::is_null_pointer_v<Value>) {
      return reinterpret_cast<long>(value);
    } else {
      return static_cast<long>(value);
    }
  }

  std::uint64_t cookie_;
};

/// The content of a file in /proc, or nothing if its process has gone.
std::string read_proc(const std::string& path);
bool write_proc(const std::string& path, std::string_view text);

/// The names in an open folder, without "." and "..".
std::vector<std::string> names_in(int folder);
/// Opens a folder without following a link. Invalid on failure.
Fd open_folder(int parent, const std::string& name);

/// The user and group that programs run as when judge is started as root.
constexpr uid_t nobody = 65534;

/// Gives up root's ids and every capability. Root in a namespace that maps no other user keeps its
/// id.
void drop_root();

}  // namespace judge::supervisor
