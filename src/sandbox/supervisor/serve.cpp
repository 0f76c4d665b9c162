#include "sandbox/supervisor/serve.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>

#include <csignal>

#include "base/wire.hpp"
#include "sandbox/supervisor/channel.hpp"
#include "sandbox/supervisor/spawn.hpp"
#include "sandbox/supervisor/warm_start.hpp"
#include "sandbox/supervisor/watch.hpp"

namespace judge::supervisor {
namespace {

namespace protocol = sandbox::protocol;

long install_filter(const std::string& filter, unsigned long flags) {
  std::vector<sock_filter> code(filter.size() / sizeof(sock_filter));
  std::memcpy(code.data(), filter.data(), filter.size());
  const sock_fprog program{static_cast<unsigned short>(code.size()), code.data()};
  // Without the flag, kernels before 5.16 slow filtered programs down with a Spectre mitigation.
  return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW | flags,
                   &program);
}

/// Installs the seccomp filter. If it is the one that asks about forks, returns the descriptor on
/// which it asks.
Fd confine_self(const protocol::Setup& setup) {
  must(::prctl(PR_SET_DUMPABLE, 0), "hide its memory");
  must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "forgo new privileges");
  if (!setup.asking_filter.empty()) {
    // This fails inside a container whose own filter has a listener.
    const long listener = install_filter(setup.asking_filter, SECCOMP_FILTER_FLAG_NEW_LISTENER);
    if (listener >= 0) return Fd(static_cast<int>(listener));
  }
  if (!setup.filter.empty()) must(install_filter(setup.filter, 0), "install its seccomp filter");
  return {};
}

class Server {
 public:
  Server(const protocol::Setup& setup, Jail& jail)
      : may_fork_(setup.may_fork || setup.level == sandbox::Level::none),
        privilege_(setup.cookie),
        jail_(jail) {
    sigset_t children;
    sigemptyset(&children);
    sigaddset(&children, SIGCHLD);
    child_signals_.reset(must(::signalfd(-1, &children, SFD_CLOEXEC), "watch its children"));
    if (Fd listener = confine_self(setup)) {
      warm_.emplace(gate_.emplace(std::move(listener), privilege_), jail_, privilege_,
                    child_signals_.get());
    }
  }

  void carry_out_orders() {
    while (true) {
      Packet packet = receive_packet(privilege_);
      if (packet.bytes.empty()) return;
      const auto order = wire::decode<protocol::Order>(packet.bytes);
      // A stop or a probe that is read here came too late for its run, and is ignored.
      if (order.kind != protocol::Order::Kind::run) continue;
      send_reply({.measurement = run(order, std::move(packet.descriptors))});
    }
  }

 private:
  sandbox::Measurement run(const protocol::Order& order, std::vector<Fd> descriptors) {
    size_t next = 3;
    if (order.has_program && warm_) warm_->discard();
    if (order.has_program) jail_.install_program(descriptors.at(next++).get());
    const Fd collected = order.collect.empty() ? Fd() : std::move(descriptors.at(next++));
    const Fd files = next < descriptors.size() ? std::move(descriptors[next]) : Fd();

    const DiskUse given = files ? size_of_bundle(files.get()) : DiskUse();
    const DiskUse capacity{order.quota.disk.count + given.bytes, order.quota.files + given.files};
    const int scratch = jail_.fresh_scratch(capacity);
    if (files) unpack_bundle(files.get(), scratch);
    jail_.begin_run();

    sandbox::Measurement measured =
        start_and_watch(order, std::move(descriptors), scratch, capacity.bytes + 1);
    measured.may_have_lacked_disk = jail_.may_have_lacked_disk();

    if (collected && measured.stop == sandbox::Stop::none) {
      const Fd folder = open_folder(scratch, order.collect);
      if (folder && !pack_bundle(folder.get(), collected.get(), capacity.bytes, privilege_)) {
        measured.stop = sandbox::Stop::disk;
      }
    }
    return measured;
  }

  sandbox::Measurement start_and_watch(const protocol::Order& order, std::vector<Fd> descriptors,
                                       int scratch, std::uint64_t largest_file) {
    const std::optional<pid_t> forked =
        warm_ ? warm_->start(order, descriptors, scratch, largest_file) : std::nullopt;
    Watch watch(order.quota, may_fork_, jail_, privilege_, gate_ ? &*gate_ : nullptr);
    if (forked) watch.continue_from(warm_->start_up());
    const Spawned spawned =
        forked ? Spawned{*forked}
               : spawn(order, descriptors, scratch, largest_file, jail_, privilege_);
    descriptors.clear();
    sandbox::Measurement measured = watch.follow(spawned.pid, child_signals_.get());
    measured.start_error = spawned.start_error;
    return measured;
  }

  bool may_fork_;
  Privilege privilege_;
  Jail& jail_;
  Fd child_signals_;
  std::optional<ForkGate> gate_;
  std::optional<WarmStarter> warm_;
};

}  // namespace

void serve(const protocol::Setup& setup, Jail& jail) {
  // The supervisor starts a session of its own. A signal that a program sends to its group then
  // reaches no further, and the scheduler shares processors fairly between sessions, however many
  // threads each has.
  must(::setsid(), "start a session");
  Server server(setup, jail);
  send_reply({.root = jail.root()});
  server.carry_out_orders();
}

}  // namespace judge::supervisor
