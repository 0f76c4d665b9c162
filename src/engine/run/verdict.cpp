#include "engine/run/verdict.hpp"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace judge::engine {
namespace {

using sandbox::Stop;

std::string explain_signal(int signal) {
  switch (signal) {
    case SIGSEGV:
      return "segmentation fault (SIGSEGV): it used memory that is not its own, as through an "
             "index out of range or a null pointer";
    case SIGBUS:
      return "bus error (SIGBUS): it used memory that does not exist";
    case SIGFPE:
      return "arithmetic error (SIGFPE), such as a division or a remainder by zero";
    case SIGABRT:
      return "aborted (SIGABRT)";
    case SIGILL:
    case SIGTRAP:
      return fmt::format(
          "illegal instruction (SIG{}): it reached code that the compiler took to be impossible, "
          "such as a division by zero or the end of a function that must return a value",
          ::sigabbrev_np(signal));
    default:
      const char* name = ::sigabbrev_np(signal);
      return name != nullptr ? fmt::format("killed by the signal SIG{}", name)
                             : fmt::format("killed by signal {}", signal);
  }
}

std::string explain_crash(const Ending& ending) {
  const sandbox::Measurement& measured = ending.measurement;
  if (measured.stop == Stop::tasks) return "it started too many threads or processes";
  const std::string cause = measured.signal != 0
                                ? explain_signal(measured.signal)
                                : fmt::format("exited with status {}", measured.exit_code);
  if (!ending.error_line.empty()) return fmt::format("{}: {}", cause, ending.error_line);
  return measured.signal != 0 ? cause : cause + ", where 0 means success";
}

bool wrote_too_much_to_disk(const sandbox::Measurement& measured) {
  return measured.stop == Stop::disk || measured.signal == SIGXFSZ;
}

}  // namespace

Verdict verdict_of(const Ending& ending, const Limits& limits) {
  const sandbox::Measurement& measured = ending.measurement;
  // Memory comes first: a program that is short of it crashes or slows down in any number of ways.
  if (measured.peak_memory > limits.memory + ending.allowance) return Verdict::mle;
  if (ending.out_of_memory) return Verdict::mle;
  if (measured.cpu > limits.time || measured.stop == Stop::wall) return Verdict::tle;
  if (ending.output_exceeded || wrote_too_much_to_disk(measured)) return Verdict::ole;
  return measured.succeeded() ? Verdict::ac : Verdict::rte;
}

std::string explain(const Ending& ending, const Limits& limits) {
  const sandbox::Measurement& measured = ending.measurement;
  switch (verdict_of(ending, limits)) {
    case Verdict::mle:
      if (measured.peak_memory > limits.memory + ending.allowance) {
        return fmt::format(
            "used more than the {} of memory allowed, as large arrays or endless recursion do",
            to_string(limits.memory));
      }
      return fmt::format("asked for more than the {} of memory allowed{}{}",
                         to_string(limits.memory), ending.error_line.empty() ? "" : ": ",
                         ending.error_line);
    case Verdict::tle:
      if (measured.cpu > limits.time) {
        return fmt::format("used more than the {} of processor time allowed",
                           to_string(limits.time));
      }
      return "stopped because it was idle: asleep, deadlocked, or waiting for input that never "
             "came";
    case Verdict::ole:
      if (!ending.output_exceeded) return "wrote too much to files, or made too many of them";
      return fmt::format("printed more than the {} allowed", to_string(limits.output));
    case Verdict::rte:
      return explain_crash(ending);
    default:
      return {};
  }
}

}  // namespace judge::engine
