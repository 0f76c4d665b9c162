#include "sandbox/dialogue.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "sandbox/pipes.hpp"

namespace judge::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds probe_every{20};
/// When this many bytes are queued for a reader, the writer has to wait.
constexpr size_t longest_queue = 8 << 20;
constexpr size_t transcript_head = 4 << 20;
constexpr size_t transcript_tail = 64 << 10;

class Transcript {
 public:
  void add(char mark, std::string_view bytes) {
    if (std::exchange(speaker_, mark) != mark) end_line();
    while (!bytes.empty()) {
      if (text_.empty() || text_.back() == '\n') text_ += mark;
      const size_t size = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
      text_ += bytes.substr(0, size);
      bytes.remove_prefix(size);
    }
    if (text_.size() > transcript_head + 4 * transcript_tail) cut();
  }

  std::string take() {
    end_line();
    cut();
    return std::move(text_);
  }

 private:
  void end_line() {
    if (!text_.empty() && text_.back() != '\n') text_ += '\n';
  }
  void cut() { drop_middle(text_, transcript_head, transcript_tail); }

  std::string text_;
  char speaker_ = 0;
};

struct Side {
  Side(const Party& given, char its_mark) : party(given), mark(its_mark) {}

  const Party& party;
  char mark;
  Inlet input;
  Outlet output;
  Outlet errors;
  Captured captured;
  Bytes counted_output;
  /// The time in which both sides waited and this one was to blame.
  Clock::duration stalled{};
  bool has_ended = false;
  bool has_failed = false;
};

class Relay {
 public:
  Relay(const Party& program, const Party& interactor)
      : program_(program, '>'), interactor_(interactor, '<') {}

  Dialogue run(const std::stop_token& asked) {
    // probe() enforces the wall-clock limits here, so the supervisors' own are only a backstop.
    const Duration both = program_.party.request.quota.wall + interactor_.party.request.quota.wall;
    for (Side* side : {&interactor_, &program_}) {
      Request request = side->party.request;
      request.quota.wall = both;
      side->party.sandbox.start(
          request, {side->input.read_end(), side->output.write_end(), side->errors.write_end()});
      side->output.drop_write_end();
    }
    while (!program_.has_ended || !interactor_.has_ended) {
      relay(probe_every);
      if (Clock::now() >= probed_ + probe_every) probe();
      if (asked.stop_requested()) stop_both();
    }
    return {std::move(program_.captured), std::move(interactor_.captured), interactor_ended_first_,
            transcript_.take()};
  }

 private:
  Side& other(const Side& side) { return &side == &program_ ? interactor_ : program_; }

  /// Moves the bytes that are ready, waiting up to `patience` for some. Returns whether anything
  /// was ready.
  bool relay(std::chrono::milliseconds patience) {
    const std::array sides{&program_, &interactor_};
    std::array<pollfd, 8> watched{};
    for (size_t i = 0; i < sides.size(); ++i) {
      const Side& side = *sides[i];
      const auto wanted = [&](bool is_wanted, int fd) {
        return is_wanted && !side.has_ended ? fd : -1;
      };
      const bool has_room = other(side).input.queued() < longest_queue;
      watched[4 * i] = {wanted(has_room && !side.output.is_at_end(), side.output.read_end()),
                        POLLIN, 0};
      watched[4 * i + 1] = {wanted(true, side.errors.read_end()), POLLIN, 0};
      watched[4 * i + 2] = {wanted(side.input.queued() > 0, side.input.write_end()), POLLOUT, 0};
      watched[4 * i + 3] = {wanted(true, side.party.sandbox.finish_fd()), POLLIN, 0};
    }
    const int ready = ::poll(watched.data(), watched.size(), static_cast<int>(patience.count()));
    if (ready < 0 && errno != EINTR) throw_errno("wait for a program");
    for (size_t i = 0; i < sides.size(); ++i) {
      Side& side = *sides[i];
      if (side.has_ended) continue;
      drain(side, watched[4 * i].revents != 0, watched[4 * i + 1].revents != 0);
      if (watched[4 * i + 2].revents != 0) side.input.send();
      if (side.captured.output_exceeded) {
        stop(side);
      } else if (watched[4 * i + 3].revents != 0) {
        finish(side);
      }
    }
    for (Side* side : sides) {
      const Side& writer = other(*side);
      if (writer.has_ended && !writer.has_failed && side->input.queued() == 0) side->input.close();
    }
    return ready != 0;
  }

  bool drain(Side& side, bool from_output, bool from_errors) {
    Side& reader = other(side);
    said_.clear();
    if (from_output && side.output.drain_into(said_) > 0) {
      reader.input.send(said_);
      if (&side == &program_ && reader.has_ended) side.counted_output.count += said_.size();
      // What the program says after an objection is left out of the transcript, because it depends
      // on how soon the program is stopped.
      if (!reader.has_failed || &side == &interactor_) transcript_.add(side.mark, said_);
    }
    const size_t errors = from_errors ? side.errors.drain_into(side.captured.errors) : 0;
    drop_middle(side.captured.errors);
    side.counted_output.count += errors;
    side.captured.output_exceeded = side.counted_output > side.party.output_limit;
    return !said_.empty() || errors > 0;
  }

  /// The measurement reports `reason`, unless the run had already ended for another.
  void stop(Side& side, Stop reason = Stop::asked) {
    side.party.sandbox.stop();
    finish(side, reason);
  }

  void stop_both() {
    if (!program_.has_ended) stop(program_);
    if (!interactor_.has_ended) stop(interactor_);
  }

  void finish(Side& side, Stop reason = Stop::asked) {
    Sandbox& sandbox = side.party.sandbox;
    Finished finished = sandbox.wait();
    while (!side.captured.output_exceeded && drain(side, true, true)) {
    }
    Captured& captured = side.captured;
    captured.measurement = finished.measurement;
    if (captured.measurement.stop == Stop::asked) captured.measurement.stop = reason;
    captured.collected = std::move(finished.collected);
    captured.errors = sandbox.without_own_paths(captured.errors);
    side.has_ended = true;
    side.has_failed = side.party.has_failed(captured);
    if (&side == &interactor_)
      interactor_ended_first_ = !program_.has_ended || !side.input.is_closed();
    side.input.close();
    if (&side == &interactor_ && side.has_failed && !program_.has_ended) stop(program_);
  }

  /// Closes a side's input if the other has closed its output. It is called only while both sides
  /// wait, because a side that is about to fail closes its output too.
  void pass_on_ends_of_output() {
    for (Side* reader : {&program_, &interactor_}) {
      const Side& writer = other(*reader);
      const bool is_silent = writer.has_ended || writer.output.is_at_end();
      if (is_silent && reader->input.queued() == 0) reader->input.close();
    }
  }

  void probe() {
    const Clock::time_point now = Clock::now();
    // A long gap means that judge itself was held up, so only a part of it counts.
    const Clock::duration interval =
        std::min<Clock::duration>(now - std::exchange(probed_, now), 5 * probe_every);
    Side& blamed = program_.has_ended ? interactor_ : program_;
    Duration worked{};
    bool is_quiet = true;
    for (Side* side : {&program_, &interactor_}) {
      if (side->has_ended) continue;
      const std::optional<Activity> activity = side->party.sandbox.probe();
      if (!activity) finish(*side);
      if (!activity || activity->is_runnable) is_quiet = false;
      if (activity && side == &blamed) worked = activity->cpu;
    }
    // Nothing has been relayed since the probes above, so anything that would wake a side is still
    // waiting in the pipes.
    is_quiet = is_quiet && !relay({});
    // Two probes in a row must find both sides waiting, because one probe can fall between two
    // threads, or between an exit and its signal.
    if (std::exchange(was_quiet_, is_quiet) && is_quiet) pass_on_ends_of_output();
    if (!is_quiet || blamed.has_ended) return;
    blamed.stalled += interval;
    if (worked + blamed.stalled > blamed.party.request.quota.wall) stop(blamed, Stop::wall);
  }

  Side program_;
  Side interactor_;
  Transcript transcript_;
  std::string said_;
  Clock::time_point probed_ = Clock::now();
  bool was_quiet_ = false;
  bool interactor_ended_first_ = false;
};

}  // namespace

Dialogue converse(const Party& program, const Party& interactor, const std::stop_token& stop) {
  return Relay(program, interactor).run(stop);
}

}  // namespace judge::sandbox
