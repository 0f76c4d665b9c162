#include "sandbox/pipes.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <utility>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

constexpr size_t default_pipe_size = 64 << 10;

void open_pipe(Fd& read_end, Fd& write_end, const Fd& our_end) {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("make a pipe");
  read_end.reset(ends[0]);
  write_end.reset(ends[1]);
  // Opening /dev/stdout checks the pipe's mode, and the program may run as another user.
  if (::fchmod(ends[1], 0666) != 0 || ::fcntl(our_end.get(), F_SETFL, O_NONBLOCK) != 0) {
    throw_errno("prepare a pipe");
  }
}

}  // namespace

Outlet::Outlet() { open_pipe(read_end_, write_end_, read_end_); }

size_t Outlet::drain_into(std::string& text) {
  char buffer[default_pipe_size];
  const ssize_t count = ::read(read_end_.get(), buffer, sizeof buffer);
  if (count < 0 && errno != EAGAIN) throw_errno("read a program's output");
  if (count == 0) is_at_end_ = true;
  if (count <= 0) return 0;
  const auto size = static_cast<size_t>(count);
  text.append(buffer, size);
  if (!enlarged_ && text.size() >= default_pipe_size) {
    // A larger pipe means fewer switches between the program and judge. It is no larger than this
    // because all of a user's pipes share 64 MiB.
    ::fcntl(read_end_.get(), F_SETPIPE_SZ, 256 << 10);
    enlarged_ = true;
  }
  return size;
}

Inlet::Inlet() { open_pipe(read_end_, write_end_, write_end_); }

void Inlet::send(std::string_view bytes) {
  if (is_closed()) return;
  queue_ += bytes;
  if (queued() == 0) return;
  const ssize_t count = ::write(write_end_.get(), queue_.data() + sent_, queued());
  if (count < 0 && errno != EAGAIN) throw_errno("write a program's input");
  if (count > 0) sent_ += static_cast<size_t>(count);
  if (sent_ >= queued()) queue_.erase(0, std::exchange(sent_, 0));
}

void Inlet::close() {
  write_end_.reset();
  queue_.clear();
  sent_ = 0;
}

void drop_middle(std::string& log, size_t head, size_t tail) {
  static const std::string mark = "\n" + std::string(dropped_middle) + "\n";
  if (log.size() > head + tail + mark.size()) log.replace(head, log.size() - head - tail, mark);
}

}  // namespace judge::sandbox
