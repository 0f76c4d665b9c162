#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/trusted_process.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

/// One tab of headless Chromium, driven through its DevTools pipe. $CHROMIUM names the program if
/// it is not `chromium`.
class Browser {
 public:
  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// Returns when the file has loaded.
  void open(const fs::path& page);
  /// The same for an address on a server.
  void visit(const std::string& url);
  /// The value of a JavaScript expression in the page.
  Json evaluate(const std::string& expression);
  /// Returns once the expression is true, even if the tab goes to another page meanwhile.
  void wait_for(const std::string& condition);
  /// Sends a DevTools command and returns its result.
  Json call(const std::string& method, const Json& params = Json::object());

  /// The address of everything that was asked for.
  const std::vector<std::string>& requests() const { return requests_; }
  /// Uncaught exceptions, breaches of the page's policy, and other errors in the console.
  const std::vector<std::string>& errors() const { return errors_; }

 private:
  Json receive();

  Scratch profile_;
  std::unique_ptr<sandbox::TrustedProcess> process_;
  Fd socket_;
  std::string unread_;
  std::string session_;
  int last_id_ = 0;
  std::vector<std::string> requests_;
  std::vector<std::string> errors_;
};

}  // namespace judge::test
