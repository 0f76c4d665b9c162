#pragma once

namespace judge::sandbox {

/// The steps of setting up a sandbox that hosts forbid for reasons that can be found out.
enum class SetupStep { other, create_namespaces, mount_proc, use_landlock };

/// A system call that failed in the supervisor.
struct FailedCall {
  SetupStep step = SetupStep::other;
  /// The value of errno, or 0 if the failure was not that of a system call.
  int code = 0;
};

}  // namespace judge::sandbox
