#pragma once

#include <memory>
#include <string>
#include <vector>

namespace judge::sandbox {

/// A child that runs outside the sandbox: a supervisor or a toolchain probe. Never anything that
/// came from a submission or a package.
class TrustedProcess {
 public:
  /// The child's standard streams. -1 stands for /dev/null.
  struct Streams {
    int input = -1;
    int output = -1;
    int errors = -1;
  };

  /// argv[0] is the program's path. An empty `folder` keeps the current one.
  TrustedProcess(const std::vector<std::string>& argv, Streams streams,
                 const std::string& folder = {});
  TrustedProcess(const TrustedProcess&) = delete;
  TrustedProcess& operator=(const TrustedProcess&) = delete;
  /// Waits for the child.
  ~TrustedProcess();

  int pid() const;
  /// The exit status, or 128 plus the signal.
  int wait();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

struct TrustedOutput {
  int status = 0;
  std::string output;
  std::string errors;
};

TrustedOutput run_trusted(const std::vector<std::string>& argv, const std::string& folder = {});

}  // namespace judge::sandbox
