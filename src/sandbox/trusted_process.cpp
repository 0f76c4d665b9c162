// The only source that includes Boost.Process. It avoids Boost's pipes, which are not closed on
// exec, and its wait_for, which swaps the SIGCHLD handler.

#include "sandbox/trusted_process.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <boost/version.hpp>
#include <mutex>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include "base/error.hpp"
#include "sandbox/bundle.hpp"

namespace judge::sandbox {

struct TrustedProcess::Child {
  bp::child process;
};

TrustedProcess::TrustedProcess(const std::vector<std::string>& argv, Streams streams,
                               const std::string& folder) {
  const Fd null(::open("/dev/null", O_RDWR | O_CLOEXEC));
  if (!null) throw_errno("open /dev/null");
  const auto prepare = [&](auto& /*executor*/) {
    int target = 0;
    for (const int source : {streams.input, streams.output, streams.errors}) {
      if (::dup2(source < 0 ? null.get() : source, target++) < 0) ::_exit(127);
    }
    if (!folder.empty() && ::chdir(folder.c_str()) != 0) ::_exit(127);
  };

  // Boost's pipe for exec errors would leak into a child that another thread starts meanwhile.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  std::error_code failure;
  child_ = std::make_unique<Child>(Child{bp::child(
      bp::exe = argv.front(), bp::args = std::vector<std::string>(argv.begin() + 1, argv.end()),
      bp::extend::on_exec_setup(prepare), failure)});
  if (failure) {
    errno = failure.value();
    throw_errno("start " + argv.front());
  }
}

TrustedProcess::~TrustedProcess() { wait(); }

int TrustedProcess::pid() const { return child_->process.id(); }

int TrustedProcess::wait() {
  std::error_code ignored;
  child_->process.wait(ignored);
  const int status = child_->process.native_exit_code();
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

TrustedOutput run_trusted(const std::vector<std::string>& argv, const std::string& folder) {
  const Fd output = memory_file();
  const Fd errors = memory_file();
  const int status =
      TrustedProcess(argv, {.output = output.get(), .errors = errors.get()}, folder).wait();
  return {status, content_of(output), content_of(errors)};
}

}  // namespace judge::sandbox
