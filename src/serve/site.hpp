#pragma once

#include "serve/gate.hpp"
#include "serve/http/listener.hpp"

namespace judge::serve {

/// Gives each request to its route, if whoever is asking may use that.
class Site : public Handler {
 public:
  /// `url` is as people reach the server.
  Site(app::Service& service, const std::string& url) : service_(service), gate_(service, url) {}

  Response answer(const Request& request) override;
  std::optional<std::int64_t> sender_of(const Request& head) override;
  Response refuse(const Request& head, unsigned status, const std::string& why) override;

 private:
  Response dispatch(Call& call);

  app::Service& service_;
  Gate gate_;
};

}  // namespace judge::serve
