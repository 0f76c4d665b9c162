#include "sandbox/capture.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/error.hpp"
#include "base/huge_pages.hpp"
#include "sandbox/pipes.hpp"

namespace judge::sandbox {

constexpr Bytes long_output = mib(1);

Captured capture(Sandbox& sandbox, const Request& request, const Capture& options,
                 const std::stop_token& stop) {
  Outlet output;
  Outlet errors;
  sandbox.start(request, {.input = sealed_file(options.input).get(),
                          .output = (options.output_is_errors ? errors : output).write_end(),
                          .errors = errors.write_end()});

  Captured captured;
  Bytes written;
  const auto drain = [&](bool from_output, bool from_errors) {
    // Growing step by step would copy a long output several times. Untouched pages cost nothing.
    if (captured.output.size() > long_output.count) {
      reserve_on_huge_pages(captured.output,
                            (std::min(options.output_limit, mib(256)) + long_output).count);
    }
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
    if (now - std::exchange(last_awake, now) > std::chrono::milliseconds(600))
      captured.interrupted = true;
    drain(watched[1].revents != 0, watched[2].revents != 0);
    if (captured.output_exceeded || stop.stop_requested()) {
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
