#pragma once

#include "serve/routes.hpp"
#include "serve/throttle.hpp"

namespace judge::serve {

/// Finds out who is asking, from a code or a cookie, and begins and ends their sessions. Any thread
/// may use it.
class Gate {
 public:
  /// `url` is as people reach the server.
  Gate(const app::Service& service, const std::string& url);

  /// Fills in the person and the token.
  void identify(Call& call) const;
  /// Throws a Refusal unless the request comes from one of our own pages or carries a code. It also
  /// throws if the sender has made too many changes within a minute.
  void admit_change(const Call& call);
  /// The answer to someone who would have to sign in first.
  Response refuse_stranger(const Call& call);

  Response sign_in(const Call& call, const std::string& code);
  Response sign_out(const Call& call) const;

 private:
  void require_own_form(const Call& call) const;
  Response refuse_wrong_code(const Call& call);
  Response with_cookie(Response response, const std::string& value,
                       std::chrono::seconds life) const;

  std::string url_;
  /// Cookies are not kept apart by port, so each server on a host needs a cookie name of its own.
  std::string cookie_name_;
  Throttle wrong_codes_{20};
  Throttle changes_{120};
};

}  // namespace judge::serve
