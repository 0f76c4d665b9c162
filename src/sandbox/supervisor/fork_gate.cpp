#include "sandbox/supervisor/fork_gate.hpp"

#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include <cerrno>

namespace judge::supervisor {

std::optional<ForkGate::Attempt> ForkGate::take() const {
  seccomp_notif notice{};
  if (privilege_.call(SYS_ioctl, fd(), SECCOMP_IOCTL_NOTIF_RECV, &notice) != 0) return std::nullopt;
  return Attempt{notice.id, static_cast<pid_t>(notice.pid)};
}

bool ForkGate::allow(Attempt attempt) const {
  // The filter has checked the call's flags, which lie in registers and so cannot change.
  seccomp_notif_resp answer{.id = attempt.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  return privilege_.call(SYS_ioctl, fd(), SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0;
}

bool ForkGate::refuse(Attempt attempt) const {
  seccomp_notif_resp answer{.id = attempt.id, .error = -EAGAIN};
  return privilege_.call(SYS_ioctl, fd(), SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0;
}

bool ForkGate::give(Attempt attempt, int descriptor, int number) const {
  seccomp_notif_addfd gift{.id = attempt.id,
                           .flags = SECCOMP_ADDFD_FLAG_SETFD,
                           .srcfd = static_cast<std::uint32_t>(descriptor),
                           .newfd = static_cast<std::uint32_t>(number)};
  return privilege_.call(SYS_ioctl, fd(), SECCOMP_IOCTL_NOTIF_ADDFD, &gift) == number;
}

}  // namespace judge::supervisor
