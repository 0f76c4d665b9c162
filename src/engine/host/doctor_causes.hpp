#pragma once

#include <map>
#include <string>

#include "base/error.hpp"
#include "sandbox/level.hpp"

namespace judge::engine {

/// The host's settings that may explain why it refuses a sandbox.
struct HostRestrictions {
  /// By name, such as "user.max_user_namespaces". Those that this kernel lacks are missing.
  std::map<std::string, std::string> sysctls;
  /// "6.8.0-45-generic"
  std::string kernel;
  bool has_user_namespaces = true;
  bool has_seccomp_filter = false;
  /// Something is mounted over a part of /proc.
  bool proc_is_masked = false;
  /// The AppArmor profile that is enforced on us, if any.
  std::string apparmor_profile;
};

HostRestrictions read_host_restrictions();

/// The cause of a sandbox's failure to start, with its remedy. If the restrictions do not explain
/// it, the failure itself is returned.
Error explain_refusal(sandbox::Level level, const Error& failure, const HostRestrictions& host);

}  // namespace judge::engine
