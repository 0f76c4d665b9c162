#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "sandbox/capture.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

struct Confinement {
  const char* name;
  sandbox::Profile profile;
};

inline void PrintTo(const Confinement& confinement, std::ostream* stream) {
  *stream << confinement.name;
}

/// Runs tiny C programs in a real sandbox, at each level.
class Confined : public testing::TestWithParam<Confinement> {
 protected:
  Confined();

  /// Compiles, in a sandbox, the body of main. It has `argv`, the usual headers and TRY(call),
  /// which prints the call if it succeeds. `before_main` may define functions.
  const sandbox::Bundle& compile(const std::string& body, const std::string& before_main = "");

  sandbox::Request request_for(const sandbox::Bundle& program,
                               const std::vector<std::string>& args = {}) const;
  sandbox::Captured run(const sandbox::Bundle& program, const std::vector<std::string>& args = {});
  sandbox::Captured run(const std::string& body, const std::vector<std::string>& args = {}) {
    return run(compile(body), args);
  }
  /// What the program printed. The test fails unless it ended well.
  std::string output_of(const std::string& body, const std::vector<std::string>& args = {});

  /// The one sandbox of this test, made on first use.
  sandbox::Sandbox& box();

  /// Open to all users, so that only the sandbox stands between a program and these files.
  fs::path write_unprotected(const std::string& name, std::string_view content) const;

  Scratch scratch;
  sandbox::Profile profile = GetParam().profile;
  sandbox::Quota quota{.cpu = std::chrono::seconds(5), .wall = std::chrono::seconds(10)};
  sandbox::Capture streams;

 private:
  std::vector<std::unique_ptr<sandbox::Bundle>> programs_;
  std::unique_ptr<sandbox::Sandbox> box_;
};

}  // namespace judge::test
