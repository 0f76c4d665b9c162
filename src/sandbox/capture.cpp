#include "sandbox/capture.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <cerrno>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

using namespace std::chrono_literals;

constexpr size_t default_pipe_size = 64 << 10;

/// A pipe from the program to us.
class Outlet {
 public:
  Outlet() {
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("make a pipe");
    read_end_.reset(ends[0]);
    write_end_.reset(ends[1]);
    // Opening /dev/stdout checks the pipe's mode, and the program may run as another user.
    if (::fchmod(ends[1], 0666) != 0 || ::fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0) {
      throw_errno("prepare a pipe");
    }
  }

  int read_end() const { return read_end_.get(); }
  int write_end() const { return write_end_.get(); }

  /// Appends some of what is waiting, and returns its size.
  size_t drain_into(std::string& text) {
    char buffer[default_pipe_size];
    const ssize_t count = ::read(read_end_.get(), buffer, sizeof buffer);
    if (count < 0 && errno != EAGAIN) throw_errno("read a program's output");
    if (count <= 0) return 0;
    const auto size = static_cast<size_t>(count);
    text.append(buffer, size);
    if (!enlarged_ && text.size() >= default_pipe_size) {
      // Fewer switches between the program and us. A user's pipes share 64 MiB, so no larger.
      ::fcntl(read_end_.get(), F_SETPIPE_SZ, 256 << 10);
      enlarged_ = true;
    }
    return size;
  }

 private:
  Fd read_end_;
  Fd write_end_;
  bool enlarged_ = false;
};

/// Keeps the start, which has a compiler's first errors, and the end, which has an exception.
void drop_middle(std::string& errors) {
  constexpr size_t head = 32 << 10;
  constexpr size_t tail = 8 << 10;
  constexpr std::string_view mark = "\n[…]\n";
  if (errors.size() > head + tail + mark.size()) {
    errors.replace(head, errors.size() - head - tail, mark);
  }
}

}  // namespace

Captured capture(Sandbox& sandbox, const Request& request, const Capture& options) {
  Outlet output;
  Outlet errors;
  sandbox.start(request, {.input = sealed_file(options.input).get(),
                          .output = (options.output_is_errors ? errors : output).write_end(),
                          .errors = errors.write_end()});

  Captured captured;
  Bytes written;
  const auto drain = [&](bool from_output, bool from_errors) {
    const size_t size = (from_output ? output.drain_into(captured.output) : 0) +
                        (from_errors ? errors.drain_into(captured.errors) : 0);
    drop_middle(captured.errors);
    written.count += size;
    captured.output_exceeded = written > options.output_limit;
    return size > 0;
  };

  pollfd watched[] = {{sandbox.finish_fd(), POLLIN, 0},
                      {output.read_end(), POLLIN, 0},
                      {errors.read_end(), POLLIN, 0}};
  auto last_awake = std::chrono::steady_clock::now();
  while (watched[0].revents == 0) {
    constexpr int wake_every_ms = 100;
    if (::poll(watched, 3, wake_every_ms) < 0 && errno != EINTR) throw_errno("wait for a program");
    const auto now = std::chrono::steady_clock::now();
    if (now - std::exchange(last_awake, now) > 600ms) captured.interrupted = true;
    drain(watched[1].revents != 0, watched[2].revents != 0);
    if (captured.output_exceeded) {
      sandbox.stop();
      break;
    }
  }
  Finished finished = sandbox.wait();
  while (!captured.output_exceeded && drain(true, true)) {
  }
  captured.measurement = finished.measurement;
  captured.collected = std::move(finished.collected);
  if (!captured.errors.empty()) captured.errors = sandbox.without_own_paths(captured.errors);
  return captured;
}

}  // namespace judge::sandbox
