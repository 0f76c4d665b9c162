#include "serve/site.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "serve/pages/frame.hpp"

namespace judge::serve {
namespace {

using app::Refusal;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "font-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

Response guarded(Response response) {
  auto& headers = response.headers;
  const auto is_about_caches = [](const auto& header) { return header.first == "Cache-Control"; };
  if (std::ranges::none_of(headers, is_about_caches))
    headers.emplace_back("Cache-Control", "no-store");
  headers.insert(headers.end(), {{"Content-Security-Policy", content_policy},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"Referrer-Policy", "same-origin"},
                                 {"Cross-Origin-Resource-Policy", "same-origin"}});
  if (response.status == 401) headers.emplace_back("WWW-Authenticate", "Bearer");
  if (response.status == 429 || response.status == 503) headers.emplace_back("Retry-After", "10");
  return response;
}

unsigned status_for(Refusal::Kind kind) {
  switch (kind) {
    case Refusal::Kind::invalid:
      return 400;
    case Refusal::Kind::forbidden:
      return 403;
    case Refusal::Kind::not_found:
      return 404;
    case Refusal::Kind::too_large:
      return 413;
    case Refusal::Kind::too_often:
      return 429;
    case Refusal::Kind::no_room:
      return 507;
  }
  return 500;
}

/// Returns the route with its subject. Throws a Refusal if no route matches.
std::pair<const Route&, std::string> find_route(std::string_view method, const Address& address) {
  for (const Route& route : routes()) {
    if (route.method != method) continue;
    if (std::optional<std::string> subject = address.match(route.pattern))
      return {route, std::move(*subject)};
  }
  throw Refusal::not_found();
}

}  // namespace

Response Site::answer(const Request& request) {
  Call call{service_, gate_, request};
  try {
    return guarded(dispatch(call));
  } catch (const Refusal& refusal) {
    return guarded(refusal_page(call, status_for(refusal.kind), refusal.what()));
  } catch (const std::invalid_argument&) {
    return guarded(
        refusal_page(call, 400, "The address or the form of this request cannot be read."));
  } catch (const std::exception& failure) {
    service_.log(fmt::format("a request failed: {}", failure.what()));
    return guarded(refusal_page(
        call, 500,
        "The server could not do this, perhaps because its disk is full. Tell your teacher."));
  }
}

std::optional<std::int64_t> Site::sender_of(const Request& head) try {
  Call call{service_, gate_, head};
  gate_.identify(call);
  return call.person ? std::optional(call.person->number) : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

Response Site::refuse(const Request& head, unsigned status, const std::string& why) {
  return guarded(refusal_page({service_, gate_, head}, status, why));
}

Response Site::dispatch(Call& call) {
  const Request& request = call.request;
  gate_.identify(call);
  const Address address = read_address(request.target);
  call.query = address.query;
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  const auto [route, subject] = find_route(method, address);
  call.subject = subject;
  if (route.audience != Audience::anybody && !call.person) return gate_.refuse_stranger(call);
  if (method == "POST") {
    if (!route.pattern.starts_with("/api/")) call.form = read_form(request);
    gate_.admit_change(call);
  }
  return route.answer(call);
}

}  // namespace judge::serve
