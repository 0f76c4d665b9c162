#include "sandbox/sandbox.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <cstring>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "base/wire.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/syscall_filter.hpp"
#include "sandbox/trusted_process.hpp"

namespace judge::sandbox {
namespace {

/// This is not the whole of /usr, because containers keep their own work in /usr/src and
/// /usr/share.
constexpr std::string_view system_paths =
    "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include "
    "/etc/alternatives /etc/ld.so.cache";

/// The profile's paths and what they lead to, leaving out any that another one covers.
std::vector<protocol::Visible> visible_paths(const Profile& profile) {
  std::vector<std::string> wanted = split_words(system_paths);
  append(wanted, profile.folders);
  std::set<std::pair<fs::path, fs::path>> resolved;
  for (const std::string& path : wanted) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    if (missing) continue;
    resolved.emplace(real, real);
    resolved.emplace(fs::path(path).lexically_normal(), real);
  }
  std::vector<protocol::Visible> visible;
  for (const auto& [path, real] : resolved) {
    if (!visible.empty() && is_within(path, visible.back().path)) continue;
    visible.push_back({path, path == real ? "" : real});
  }
  return visible;
}

[[noreturn]] void fail_supervisor_gone() {
  throw Error("the sandbox's supervisor ended unexpectedly", "Run the command again.");
}

protocol::Reply receive_reply(const Fd& socket) {
  char packet[8192];
  ssize_t size = 0;
  do {
    size = ::recv(socket.get(), packet, sizeof packet, 0);
  } while (size < 0 && errno == EINTR);
  if (size <= 0) fail_supervisor_gone();
  auto reply = wire::decode<protocol::Reply>({packet, static_cast<size_t>(size)});
  if (!reply.failure.empty()) {
    throw SupervisorError("the sandbox cannot " + reply.failure, reply.failed_call);
  }
  return reply;
}

}  // namespace

fs::path supervisor_path() {
  const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& folder : {here, here.parent_path() / "libexec/judge", here.parent_path()}) {
    if (fs::exists(folder / "judge-supervisor")) return folder / "judge-supervisor";
  }
  throw Error(fmt::format("judge-supervisor is not in {}", here.string()),
              "Keep it beside judge, or install judge again.");
}

std::vector<fs::path> readable_paths(const Profile& profile) {
  std::vector<fs::path> paths;
  for (const protocol::Visible& visible : visible_paths(profile)) {
    if (visible.link_target.empty()) paths.emplace_back(visible.path);
  }
  return paths;
}

Sandbox::Sandbox(Profile profile) : profile_(std::move(profile)) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("make a socket for the sandbox");
  }
  socket_.reset(ends[0]);
  {
    const Fd far_end(ends[1]);
    keeper_ = std::make_unique<TrustedProcess>(std::vector<std::string>{supervisor_path()},
                                               TrustedProcess::Streams{.input = far_end.get()});
  }
  const SyscallFilter& filter =
      syscall_filter(profile_.level, profile_.may_fork, profile_.starts_warm);
  send(wire::encode(protocol::Setup{.level = profile_.level,
                                    .visible = visible_paths(profile_),
                                    .may_fork = profile_.may_fork,
                                    .filter = filter.program,
                                    .cookie = filter.cookie,
                                    .asking_filter = filter.asking_program,
                                    .temp_folders = temporary_places(),
                                    .newest_landlock_abi = profile_.newest_landlock_abi}));
  root_ = receive_reply(socket_).root;
}

Sandbox::~Sandbox() = default;

void Sandbox::start(const Request& request, Streams streams) {
  protocol::Order order{.argv = request.argv,
                        .environment = request.environment,
                        .quota = request.quota,
                        .collect = request.collect};
  for (const char* name : {"HOME", "TMPDIR"}) {
    order.environment.push_back(fmt::format("{}={}/box", name, root_));
  }
  std::vector<int> descriptors{streams.input, streams.output, streams.errors};

  const std::uint64_t wanted = request.program != nullptr ? request.program->serial() : 0;
  Fd no_program;
  if (wanted != installed_) {
    if (request.program == nullptr) no_program = memory_file();
    descriptors.push_back(no_program ? no_program.get() : request.program->fd());
    order.has_program = true;
    installed_ = wanted;
  }
  if (!request.collect.empty()) {
    collected_ = memory_file();
    descriptors.push_back(collected_.get());
  }
  if (request.files != nullptr) descriptors.push_back(request.files->fd());
  send(wire::encode(order), descriptors);
}

void Sandbox::stop() { send(wire::encode(protocol::Order{.kind = protocol::Order::Kind::stop})); }

std::optional<Activity> Sandbox::probe() {
  send(wire::encode(protocol::Order{.kind = protocol::Order::Kind::probe}));
  const protocol::Reply reply = receive_reply(socket_);
  if (!reply.activity) ended_ = reply.measurement;
  return reply.activity;
}

Finished Sandbox::wait() {
  Finished finished{.measurement = ended_ ? *ended_ : receive_reply(socket_).measurement};
  ended_.reset();
  if (const Fd bundle = std::move(collected_)) {
    finished.collected = unpack_bundle(content_of(bundle));
  }
  return finished;
}

std::string Sandbox::without_own_paths(std::string_view text) const {
  std::string cleaned = replace_all(text, root_ + "/box/", "");
  cleaned = replace_all(cleaned, std::string(program_folder) + "/", "");
  return replace_all(cleaned, root_ + "/program/", "");
}

void Sandbox::send(const std::string& packet, const std::vector<int>& descriptors) {
  if (packet.size() > protocol::largest_packet || descriptors.size() > protocol::most_descriptors) {
    throw Error("a command is too long for the sandbox", "Use fewer files or arguments.");
  }
  iovec data{const_cast<char*>(packet.data()), packet.size()};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int) * protocol::most_descriptors)]{};
  if (!descriptors.empty()) {
    const size_t size = sizeof(int) * descriptors.size();
    message.msg_control = control;
    message.msg_controllen = CMSG_SPACE(size);
    cmsghdr* header = CMSG_FIRSTHDR(&message);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    header->cmsg_len = CMSG_LEN(size);
    std::memcpy(CMSG_DATA(header), descriptors.data(), size);
  }
  while (::sendmsg(socket_.get(), &message, MSG_NOSIGNAL) < 0) {
    if (errno == EPIPE || errno == ECONNRESET) fail_supervisor_gone();
    if (errno != EINTR) throw_errno("reach the sandbox's supervisor");
  }
}

}  // namespace judge::sandbox
