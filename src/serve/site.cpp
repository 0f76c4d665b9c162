#include "serve/site.hpp"

#include <fmt/core.h>

#include "app/online/secrets.hpp"
#include "base/display.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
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
  constexpr unsigned statuses[] = {400, 403, 404, 413, 429, 507};
  return statuses[static_cast<int>(kind)];
}

/// The subject, which may be empty, if the path has the route's pattern.
std::optional<std::string> match(const Route& route, const std::vector<std::string>& segments) {
  const std::vector<std::string> pattern = split_words(replace_all(route.pattern, "/", " "));
  if (pattern.size() != segments.size()) return std::nullopt;
  std::string subject;
  for (size_t place = 0; place < pattern.size(); ++place) {
    if (pattern[place] == "*") subject = segments[place];
    if (pattern[place] != "*" && pattern[place] != segments[place]) return std::nullopt;
  }
  return subject;
}

/// Empty if there is none. A proxy may add a password of its own, which is no code.
std::string bearer_code(const Request& request) {
  const std::vector<std::string> words = split_words(request.header("authorization"));
  return words.size() == 2 && to_lower(words[0]) == "bearer" ? words[1] : "";
}

/// A proxy on this machine puts the address that it saw last.
std::string client_address(const Request& request) {
  const std::string passed = request.header("x-forwarded-for");
  if (!request.is_from_loopback || passed.empty()) return request.peer;
  return std::string(trim(passed.substr(passed.rfind(',') + 1)).substr(0, 50));
}

}  // namespace

Site::Site(app::Service& service, const std::string& url)
    : service_(service),
      url_(url),
      cookie_name_("judge-" + sha256(service.folder().native()).hex().substr(0, 8)) {
  // With this prefix, no other host of the same school can set the cookie.
  if (url.starts_with("https:")) cookie_name_.insert(0, "__Host-");
}

Response Site::answer(const Request& request) {
  Call call{service_, request};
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
  Call call{service_, head};
  identify(call);
  return call.person ? std::optional(call.person->number) : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

Response Site::refuse(const Request& head, unsigned status, const std::string& why) {
  return guarded(refusal_page({service_, head}, status, why));
}

Response Site::dispatch(Call& call) {
  const Request& request = call.request;
  identify(call);
  Address address = read_address(request.target);
  call.query = std::move(address.query);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  const auto route = std::ranges::find_if(routes(), [&](const Route& each) {
    return each.method == method && match(each, address.segments);
  });
  if (route == routes().end()) throw Refusal::not_found();
  call.subject = match(*route, address.segments).value_or("");
  if (route->audience != Audience::anybody && !call.person) {
    if (!bearer_code(request).empty()) return refuse_wrong_code(call);
    return refusal_page(call, 401,
                        method == "GET"
                            ? "Sign in with your link or your code."
                            : "Nothing was received. Sign in with your link or your code.");
  }
  if (route->audience == Audience::staff && !call.account().is_staff)
    throw Refusal(Refusal::Kind::forbidden, "This page is for the staff.");
  if (method == "POST") {
    if (!route->pattern.starts_with("/api/")) call.form = read_form(request);
    require_own_form(call);
    if (call.person && !changes_.allows(std::to_string(call.account().number), request.time))
      throw Refusal(Refusal::Kind::too_often,
                    "You have sent too much within a minute. Wait a little.");
  }
  if (route->answer != nullptr) return route->answer(call);
  return route->pattern == "/logout" ? sign_out(call) : sign_in(call);
}

void Site::identify(Call& call) {
  if (const std::string code = bearer_code(call.request); !code.empty()) {
    call.person = service_.accounts().with_code(code);
  } else if (const std::string secret = cookie_in(call.request, cookie_name_); !secret.empty()) {
    call.person = service_.accounts().in_session(secret);
    if (call.person) call.token = app::hash_of_secret("form " + secret);
  }
}

void Site::require_own_form(const Call& call) const {
  const Request& request = call.request;
  const std::string origin = request.header("origin");
  const bool is_from_here =
      origin.empty() || origin == url_ || origin.ends_with("://" + request.header("host"));
  if (is_from_here &&
      (call.token.empty() || app::are_same_secret(call.form.field("token"), call.token)))
    return;
  throw Refusal(
      Refusal::Kind::forbidden,
      "This did not come from a current page of this site. Copy anything that you have typed, "
      "load the page again, and try once more.");
}

Response Site::sign_in(const Call& call) {
  const bool is_link = !call.subject.empty();
  const std::optional<app::Account> account =
      service_.accounts().with_code(is_link ? call.subject : call.form.field("code"));
  if (!account) return refuse_wrong_code(call);
  Response onward = redirect(account->is_staff ? "/staff" : "/");
  if (call.person && call.account().number == account->number && !call.token.empty()) return onward;
  // Otherwise a link could make someone hand their work in under the sender's name.
  if (call.person && is_link)
    return page(call, "switch", "Sign in", {{"other", account->name}, {"code", call.subject}});
  if (!changes_.allows(std::to_string(account->number), call.request.time))
    throw Refusal(Refusal::Kind::too_often,
                  "You have signed in too often within a minute. Wait a little.");
  return with_cookie(onward, service_.accounts().sign_in(*account), app::session_length);
}

Response Site::sign_out(const Call& call) {
  service_.accounts().sign_out(cookie_in(call.request, cookie_name_));
  return with_cookie(redirect("/"), "", {});
}

/// A right code still passes, since a whole class may share one address.
Response Site::refuse_wrong_code(const Call& call) {
  if (!wrong_codes_.allows(client_address(call.request), call.request.time))
    return refusal_page(call, 429,
                        "Too many wrong codes have come from your address. Wait a minute.");
  return refusal_page(call, 401,
                      "That link or code is not known. It may have been replaced, so ask your "
                      "teacher for a new one.");
}

Response Site::with_cookie(Response response, const std::string& value,
                           std::chrono::seconds life) const {
  // With Strict, the first page after a link in an e-mail would come without the cookie.
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name_,
                                value, life.count(), url_.starts_with("https:") ? "; Secure" : ""));
  return response;
}

}  // namespace judge::serve
