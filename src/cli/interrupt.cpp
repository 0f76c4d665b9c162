#include "cli/interrupt.hpp"

#include <unistd.h>

#include <csignal>
#include <string_view>

#include "report/style.hpp"

namespace judge::cli {
namespace {

/// A handler may call little but write and raise, so all else is settled when it is chosen.
template <bool on_terminal, bool can_resume>
void say_interrupted(int signal) {
  constexpr std::string_view erase_line = "\r\x1b[K";
  constexpr std::string_view text =
      can_resume ? "\r\x1b[KInterrupted. Nothing is lost: run the command again to go on.\n"
                 : "\r\x1b[KInterrupted.\n";
  constexpr std::string_view shown = text.substr(on_terminal ? 0 : erase_line.size());
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, shown.data(), shown.size());
  // Dying by the signal is what stops a shell loop around judge.
  ::raise(signal);
}

}  // namespace

void announce_interruption(bool can_resume) {
  struct sigaction action {};
  // A shell starts background jobs with the signal ignored, and that must hold.
  if (::sigaction(SIGINT, nullptr, &action) != 0 || action.sa_handler == SIG_IGN) return;
  if (report::is_terminal(STDERR_FILENO)) {
    action.sa_handler = can_resume ? say_interrupted<true, true> : say_interrupted<true, false>;
  } else {
    action.sa_handler = can_resume ? say_interrupted<false, true> : say_interrupted<false, false>;
  }
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_NODEFER);
  ::sigaction(SIGINT, &action, nullptr);
}

}  // namespace judge::cli
