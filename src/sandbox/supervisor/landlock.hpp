#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/system.hpp"

namespace judge::supervisor {

/// Confines a child to the visible paths and the jail's two folders, and its signals to its own
/// run.
class Landlock {
 public:
  /// Fails if the kernel has no Landlock.
  Landlock(const sandbox::protocol::Setup& setup, const std::string& root);

  /// Called in the child just before exec, so it may neither allocate nor throw. Returns the step
  /// that failed, or null.
  const char* confine_child() const;

 private:
  struct Grant {
    Fd path;
    std::uint64_t rights;
  };

  void grant(const std::string& path, std::uint64_t rights);
  bool add_rule(int ruleset, int path, std::uint64_t rights) const;
  bool confine_signals() const;

  Privilege privilege_;
  long abi_;
  std::uint64_t known_rights_;
  std::vector<Grant> grants_;
};

}  // namespace judge::supervisor
