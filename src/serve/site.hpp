#pragma once

#include "serve/http/listener.hpp"
#include "serve/routes.hpp"
#include "serve/throttle.hpp"

namespace judge::serve {

/// Finds out who is asking and whether they may, and gives the request to its route.
class Site : public Handler {
 public:
  /// `url` is as people reach the server.
  Site(app::Service& service, const std::string& url);

  Response answer(const Request& request) override;
  std::optional<std::int64_t> sender_of(const Request& head) override;
  Response refuse(const Request& head, unsigned status, const std::string& why) override;

 private:
  Response dispatch(Call& call);
  /// Fills in the person and the token.
  void identify(Call& call);
  /// Throws unless a change comes from one of our own pages, or with a code.
  void require_own_form(const Call& call) const;
  Response sign_in(const Call& call);
  Response sign_out(const Call& call);
  Response refuse_wrong_code(const Call& call);
  Response with_cookie(Response response, const std::string& value,
                       std::chrono::seconds life) const;

  app::Service& service_;
  std::string url_;
  /// Cookies know no ports, so each server on a host needs a name of its own.
  std::string cookie_name_;
  Throttle wrong_codes_{20};
  Throttle changes_{120};
};

}  // namespace judge::serve
