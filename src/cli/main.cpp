// The command line. Each command parses its flags, calls a use case in src/app or starts the
// server, prints what src/report makes of the result, and chooses the exit status. It decides no
// verdict or mark. It writes to the standard streams, reads the working directory, and sets the
// process's signals and resource limits.

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <string_view>

#include "cli/command.hpp"
#include "cli/session.hpp"
#include "engine/run/ceilings.hpp"
#include "report/json/json.hpp"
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

/// Makes Ctrl-C erase the progress line and say what happened, before the signal ends the process.
/// `can_resume` is for commands whose work so far is stored.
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

/// Undoes what a parent process may have left us with.
void settle_process() {
  // A closed standard stream would give its number to the next file that is opened.
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDWR);
  }
  std::signal(SIGCHLD, SIG_DFL);
  // A write past the file size limit should be an error with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  engine::lift_ceilings();
  if (rlimit files{}; ::getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &files);
  }
}

ExitStatus run_command_line(int argc, char** argv) {
  CommonOptions options;
  const std::vector<Command> commands{
      run_command(), grade_command(),  serve_command(),  merge_command(),  schema_command(),
      gen_command(), stress_command(), verify_command(), mutate_command(), init_command(),
      new_command(), export_command(), doctor_command(), cache_command(),
  };
  const Command* command = parse_command_line(argc, argv, commands, options.arguments());
  if (command == nullptr) return ExitStatus::all_is_well;
  announce_interruption(command->name == "grade" && !options.no_cache);
  Session session(options);
  const ExitStatus status = command->run(session);
  session.finish();
  return status;
}

ExitStatus report_failure(const Error& error, bool as_json) {
  complain(error.what());
  if (as_json) std::fputs(report::error_json(error).c_str(), stdout);
  return ExitStatus::error;
}

}  // namespace
}  // namespace judge::cli

int main(int argc, char** argv) {
  using namespace judge::cli;
  settle_process();
  // Looked for here, since a usage error comes before the options are known.
  const bool as_json = std::count(argv, argv + argc, std::string_view("--json")) > 0;
  try {
    return static_cast<int>(run_command_line(argc, argv));
  } catch (const judge::Error& error) {
    return static_cast<int>(report_failure(error, as_json));
  } catch (const std::exception& failure) {
    return static_cast<int>(report_failure(judge::Error(failure.what()), as_json));
  }
}
