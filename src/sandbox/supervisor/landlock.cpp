#include "sandbox/supervisor/landlock.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <iterator>

namespace judge::supervisor {
namespace {

// The kernel's interface, spelled out because the build host's headers may be older than the
// kernel.
namespace right {
constexpr std::uint64_t execute = 1 << 0;
constexpr std::uint64_t write_file = 1 << 1;
constexpr std::uint64_t read_file = 1 << 2;
constexpr std::uint64_t read_folder = 1 << 3;
constexpr std::uint64_t remove_folder = 1 << 4;
constexpr std::uint64_t remove_file = 1 << 5;
constexpr std::uint64_t make_folder = 1 << 7;
constexpr std::uint64_t make_file = 1 << 8;
constexpr std::uint64_t make_link = 1 << 12;
constexpr std::uint64_t move = 1 << 13;
constexpr std::uint64_t truncate = 1 << 14;

constexpr std::uint64_t reading = execute | read_file | read_folder;
constexpr std::uint64_t writing = write_file | remove_folder | remove_file | make_folder |
                                  make_file | make_link | move | truncate;
constexpr std::uint64_t on_a_file = execute | write_file | read_file | truncate;
}  // namespace right

constexpr long abi_with_scopes = 6;
constexpr std::uint64_t scope_sockets_and_signals = 3;

struct RulesetAttributes {
  std::uint64_t handled_files;
  std::uint64_t handled_network;
  std::uint64_t scopes;
};

struct [[gnu::packed]] PathRule {
  std::uint64_t rights;
  std::int32_t path;
};

std::uint64_t rights_known_to(long abi) {
  const int count = abi >= 5 ? 16 : abi >= 3 ? 15 : abi == 2 ? 14 : 13;
  return (std::uint64_t{1} << count) - 1;
}

long kernel_landlock_abi() {
  constexpr long ask_version = 1;
  return must(::syscall(SYS_landlock_create_ruleset, nullptr, 0L, ask_version), "use Landlock",
              SetupStep::use_landlock);
}

}  // namespace

Landlock::Landlock(const sandbox::protocol::Setup& setup, const std::string& root)
    : privilege_(setup.cookie),
      abi_(std::min<long>(kernel_landlock_abi(), setup.newest_landlock_abi)),
      known_rights_(rights_known_to(abi_)) {
  for (const auto& visible : setup.visible) grant(visible.path, right::reading);
  grant(root + "/program", right::reading);
  grant(root + "/box", right::reading | right::writing);
  grant("/dev/null", right::read_file | right::write_file | right::truncate);
  for (const char* path : {"/dev/zero", "/dev/random", "/dev/urandom", "/proc/cpuinfo",
                           "/proc/meminfo", "/proc/stat"}) {
    if (::access(path, R_OK) == 0) grant(path, right::read_file);
  }
}

void Landlock::grant(const std::string& path, std::uint64_t rights) {
  Fd opened(must(::open(path.c_str(), O_PATH | O_CLOEXEC), "reach " + path));
  struct stat status {};
  must(::fstat(opened.get(), &status), "examine " + path);
  if (!S_ISDIR(status.st_mode)) rights &= right::on_a_file;
  grants_.push_back({std::move(opened), rights & known_rights_});
}

bool Landlock::add_rule(int ruleset, int path, std::uint64_t rights) const {
  constexpr int beneath_path = 1;
  const PathRule rule{rights, path};
  return privilege_.call(SYS_landlock_add_rule, ruleset, beneath_path, &rule, 0) == 0;
}

const char* Landlock::confine_child() const {
  // The ruleset is made anew for each run, since each may read its own folder in /proc and no
  // other.
  const RulesetAttributes attributes{known_rights_, 0,
                                     abi_ >= abi_with_scopes ? scope_sockets_and_signals : 0};
  const auto ruleset = static_cast<int>(
      privilege_.call(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0));
  if (ruleset < 0) return "make a Landlock ruleset";
  for (const Grant& granted : grants_) {
    if (!add_rule(ruleset, granted.path.get(), granted.rights)) return "add a Landlock rule";
  }
  const int own = ::open("/proc/self", O_PATH | O_CLOEXEC);
  if (!add_rule(ruleset, own, right::read_file | right::read_folder)) return "grant /proc/self";
  if (privilege_.call(SYS_landlock_restrict_self, ruleset, 0) != 0) return "enforce Landlock";
  if (abi_ < abi_with_scopes && !confine_signals()) return "confine signals";
  return nullptr;
}

/// Before Linux 6.12 Landlock ignores signals. This filter lets a run signal only its first process
/// and its process group. The inherited filter has already refused foreign ABIs.
bool Landlock::confine_signals() const {
  const auto self = static_cast<std::uint32_t>(::getpid());
  sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, self, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0U - self, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the filter reads the low half first");
  const sock_fprog program{std::size(code), code};
  return privilege_.call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                         &program) == 0;
}

}  // namespace judge::supervisor
