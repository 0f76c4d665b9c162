#include "engine/host/doctor_causes.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <optional>

#include "base/files.hpp"
#include "base/strings.hpp"
#include "engine/host/host.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::engine {
namespace {

using sandbox::FailedCall;
using sandbox::SetupStep;

constexpr const char* debian_switch = "kernel.unprivileged_userns_clone";
constexpr const char* ubuntu_switch = "kernel.apparmor_restrict_unprivileged_userns";

std::vector<std::string> namespace_limits() {
  std::vector<std::string> names;
  for (const std::string& kind : split_words("user mnt pid net ipc uts")) {
    names.push_back(fmt::format("user.max_{}_namespaces", kind));
  }
  return names;
}

/// The kernel mounts a new /proc only for those who can see all of the old one. It makes an
/// exception for the empty folders that exist to be mounted on.
bool masks_proc(const std::string& mount) {
  const std::vector<std::string> fields = split_words(mount);
  return fields.size() > 4 && fields[4].starts_with("/proc/") &&
         fields[4] != "/proc/sys/fs/binfmt_misc" && fields[4] != "/proc/fs/nfsd";
}

std::string sysctl_remedy(std::string_view name, std::string_view value) {
  return fmt::format("As root, run: sysctl -w {}={} (a line in /etc/sysctl.d/ makes it last).",
                     name, value);
}

std::optional<Error> why_no_namespaces(FailedCall call, const HostRestrictions& host) {
  const auto is_set = [&](const std::string& name, std::string_view value) {
    return host.sysctls.contains(name) && host.sysctls.at(name) == value;
  };
  const bool at_creation = call.step == SetupStep::create_namespaces;
  const bool was_denied = call.code == EPERM || call.code == EACCES;
  if (at_creation && !host.has_user_namespaces) {
    return Error("this kernel was built without user namespaces",
                 "Use a kernel with CONFIG_USER_NS.");
  }
  if (at_creation && call.code == ENOSPC) {
    for (const std::string& name : namespace_limits()) {
      if (is_set(name, "0")) return Error(name + " is 0", sysctl_remedy(name, "15000"));
    }
    return Error("the host's allowance of namespaces is used up",
                 "As root, outside any container, raise the sysctls user.max_*_namespaces.");
  }
  if (at_creation && was_denied && is_set(debian_switch, "0")) {
    return Error(fmt::format("{} is 0", debian_switch), sysctl_remedy(debian_switch, "1"));
  }
  if (at_creation && host.has_seccomp_filter) {
    return Error("a seccomp filter, such as a container's, forbids user namespaces",
                 "In Docker, add: --security-opt seccomp=unconfined --security-opt "
                 "systempaths=unconfined. That weakens the container itself.");
  }
  if (call.step == SetupStep::mount_proc && host.proc_is_masked) {
    return Error("parts of /proc are masked, as in a container, so a new one cannot be mounted",
                 "In Docker, add: --security-opt systempaths=unconfined. In Podman: --security-opt "
                 "unmask=ALL. That weakens the container itself.");
  }
  if (was_denied && !host.apparmor_profile.empty()) {
    return Error(fmt::format("the AppArmor profile {} forbids it", host.apparmor_profile),
                 "Allow userns, mount and pivot_root there. In Docker, add: --security-opt "
                 "apparmor=unconfined. That weakens the container itself.");
  }
  if (was_denied && is_set(ubuntu_switch, "1")) {
    return Error(fmt::format("AppArmor restricts user namespaces ({} is 1)", ubuntu_switch),
                 sysctl_remedy(ubuntu_switch, "0") +
                     " Or give judge-supervisor an AppArmor profile with the rule 'userns,'.");
  }
  return std::nullopt;
}

std::optional<Error> why_no_landlock(FailedCall call, const HostRestrictions& host) {
  if (call.step != SetupStep::use_landlock) return std::nullopt;
  if (::strverscmp(host.kernel.c_str(), "5.13") < 0) {
    return Error(fmt::format("Linux {} has no Landlock", host.kernel), "Use Linux 5.13 or later.");
  }
  if (call.code == EOPNOTSUPP) {
    return Error("Landlock is turned off in this kernel",
                 "Add landlock to the list in the kernel's boot parameter lsm=, and restart.");
  }
  if (host.has_seccomp_filter) {
    return Error(
        "a seccomp filter, such as a container's, forbids Landlock, or the kernel has none",
        "Update the container engine, or allow the three landlock_* system calls in its "
        "seccomp profile. The kernel needs CONFIG_SECURITY_LANDLOCK.");
  }
  return Error("this kernel was built without Landlock",
               "Use a kernel with CONFIG_SECURITY_LANDLOCK.");
}

}  // namespace

HostRestrictions read_host_restrictions() {
  const auto read = [](const std::string& path) {
    try {
      return std::string(trim(host::read_kernel_file(path)));
    } catch (const Error&) {
      return std::string();  // Without a security module, attr/current opens but cannot be read.
    }
  };
  HostRestrictions found{.kernel = read("/proc/sys/kernel/osrelease")};
  std::vector<std::string> names = namespace_limits();
  names.insert(names.end(), {debian_switch, ubuntu_switch});
  for (const std::string& name : names) {
    const std::string value = read("/proc/sys/" + replace_all(name, ".", "/"));
    if (!value.empty()) found.sysctls[name] = value;
  }
  found.has_user_namespaces = path_exists("/proc/self/ns/user");
  found.has_seccomp_filter = contains(split_lines(read("/proc/self/status")), "Seccomp:\t2");
  found.proc_is_masked = std::ranges::any_of(split_lines(read("/proc/self/mountinfo")), masks_proc);
  const std::string label = read("/proc/self/attr/current");
  if (label.ends_with(" (enforce)")) found.apparmor_profile = label.substr(0, label.rfind(' '));
  return found;
}

Error explain_refusal(sandbox::Level level, const Error& failure, const HostRestrictions& host) {
  const auto* reported = dynamic_cast<const sandbox::SupervisorError*>(&failure);
  const FailedCall call = reported != nullptr ? reported->call : FailedCall();
  const std::optional<Error> cause = level == sandbox::Level::namespaces
                                         ? why_no_namespaces(call, host)
                                         : why_no_landlock(call, host);
  if (cause) return *cause;
  if (!failure.remedy().empty()) return failure;
  return Error(failure.message(), "Show this to the host's administrator, or use another host.");
}

}  // namespace judge::engine
