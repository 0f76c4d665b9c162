#pragma once

#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <string>

#include "base/fd.hpp"
#include "base/strings.hpp"
#include "course/calendar.hpp"
#include "sandbox/trusted_process.hpp"
#include "tests/support/command.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {

using Headers = std::map<std::string, std::string>;

struct Reply {
  int status = 0;
  /// By their names in lower case.
  Headers headers;
  std::string body;

  Json json() const { return Json::parse(body); }
};

/// A connection to a port of the loopback address. A read gives up after a minute.
Fd connect_to(int port);
/// All that comes until the other side closes.
Reply read_reply(const Fd& socket);
Reply send_raw(int port, const std::string& bytes);

/// "2026-10-31 20:00:07" in UTC.
std::string from_now(std::chrono::seconds span);

/// What a browser holds after a link has been opened.
struct WebSession {
  std::string cookie;
  std::string token;
};

/// The real `judge serve` on a free port, with the problem "sum" and the students ada, bo and cy.
class Server : public testing::Test {
 protected:
  static constexpr std::string_view half_right = "print(sum(map(int, input().split())) % 2**31)\n";

  Server();
  ~Server() override { stop(); }

  /// `keys` are those of the assignment week1. Without any, the course has no assignments.
  void write_course(const std::string& keys = "") const;
  /// `before` is a command that ends by running its arguments.
  void start(const std::string& options = "", std::vector<std::string> before = {});
  /// Returns its exit status.
  int stop(int signal = 15);
  std::string errors() const { return scratch.read("server.err"); }

  Reply send(const std::string& method, const std::string& target, const Headers& headers = {},
             const std::string& body = "") const;
  /// `who` is an id in one of the sheets of links.
  std::string code_of(const std::string& who) const;
  Headers as(const std::string& who) const { return {{"Authorization", "Bearer " + code_of(who)}}; }
  Reply get(const std::string& who, const std::string& target) const {
    return send("GET", target, as(who));
  }
  WebSession sign_in(const std::string& who) const;
  /// As an HTML form sends it. A field whose name is like "files:sum.c" is a file.
  Reply post_form(const WebSession& session, const std::string& target,
                  std::vector<std::pair<std::string, std::string>> fields,
                  Headers headers = {}) const;

  Reply upload(const std::string& who, std::string_view source,
               const std::string& name = "sum.py") const;
  /// Returns the number. It must be taken.
  std::string hand_in(const std::string& who, std::string_view source,
                      const std::string& name = "sum.py") const;
  /// Waits for the verdict and its explanation.
  Json outcome(const std::string& number, const std::string& reader = "staff") const;
  /// Waits for those too, and returns the page.
  std::string page_of(const std::string& who, std::string_view source,
                      const std::string& name = "sum.py") const;

  Scratch scratch;
  /// Where the server's folder can be seen from here.
  fs::path data = scratch / "served";
  std::unique_ptr<sandbox::TrustedProcess> process;
  Json announcement;
  int port = 0;
};

}  // namespace judge::test
