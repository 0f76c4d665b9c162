#pragma once

/// HTTP/1.1, and the limits that need no knowledge of the site. One thread does all the reading and
/// writing and never waits, so a slow client holds only its socket. Whole requests go to a pool.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "base/units.hpp"
#include "serve/http/message.hpp"

namespace judge::serve {

constexpr Bytes largest_request_head = kib(16);
constexpr Bytes largest_request_body = mib(8);

/// What a site does for a listener, from any thread.
class Handler {
 public:
  virtual ~Handler() = default;
  virtual Response answer(const Request& request) = 0;
  /// Asked before a large body is read: the number of the sender, if they have signed in.
  virtual std::optional<std::int64_t> sender_of(const Request& head) = 0;
  /// The answer to a request that is not read to its end. It must not wait for anything.
  virtual Response refuse(const Request& head, unsigned status, const std::string& why) = 0;
};

class Listener {
 public:
  /// Port 0 is any free one. Throws if it cannot listen there.
  Listener(const std::string& address, std::uint16_t port);
  ~Listener();

  /// Such as "http://127.0.0.1:8080". When listening on all addresses, it has the machine's name.
  std::string url() const;
  bool is_on_loopback() const;
  /// Calls `when_ready`, and returns after SIGINT or SIGTERM.
  void run(Handler& handler, const std::function<void()>& when_ready);

 private:
  class Door;
  class Connection;
  std::unique_ptr<Door> door_;
};

}  // namespace judge::serve
