#include "serve/gate.hpp"

#include <fmt/core.h>

#include "app/online/secrets.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "serve/pages/frame.hpp"

namespace judge::serve {
namespace {

/// The code in the Authorization header, or nothing. Other schemes are ignored, since a proxy may
/// use that header for a password of its own.
std::string bearer_code(const Request& request) {
  const std::vector<std::string> words = split_words(request.header("authorization"));
  return words.size() == 2 && to_lower(words[0]) == "bearer" ? words[1] : "";
}

/// Behind a proxy on this machine, the client is the last address in X-Forwarded-For, since that is
/// the one that the proxy added.
std::string client_address(const Request& request) {
  const std::string passed = request.header("x-forwarded-for");
  if (!request.is_from_loopback || passed.empty()) return request.peer;
  return std::string(trim(passed.substr(passed.rfind(',') + 1)).substr(0, 50));
}

}  // namespace

Gate::Gate(const app::Service& service, const std::string& url)
    : url_(url), cookie_name_("judge-" + sha256(service.folder().native()).hex().substr(0, 8)) {
  // With this prefix, no other host of the same school can set the cookie.
  if (url.starts_with("https:")) cookie_name_.insert(0, "__Host-");
}

void Gate::identify(Call& call) const {
  if (const std::string code = bearer_code(call.request); !code.empty()) {
    call.person = call.service.accounts().with_code(code);
  } else if (const std::string secret = cookie_in(call.request, cookie_name_); !secret.empty()) {
    call.person = call.service.accounts().in_session(secret);
    if (call.person) call.token = app::hash_of_secret("form " + secret);
  }
}

void Gate::require_own_form(const Call& call) const {
  const Request& request = call.request;
  const std::string origin = request.header("origin");
  const bool is_from_here =
      origin.empty() || origin == url_ || origin.ends_with("://" + request.header("host"));
  if (is_from_here &&
      (call.token.empty() || app::are_same_secret(call.form.field("token"), call.token)))
    return;
  throw app::Refusal(
      app::Refusal::Kind::forbidden,
      "This did not come from a current page of this site. Copy anything that you have typed, "
      "load the page again, and try once more.");
}

void Gate::admit_change(const Call& call) {
  require_own_form(call);
  if (call.person && !changes_.allows(std::to_string(call.account().number), call.request.time))
    throw app::Refusal(app::Refusal::Kind::too_often,
                       "You have sent too much within a minute. Wait a little.");
}

Response Gate::refuse_stranger(const Call& call) {
  if (!bearer_code(call.request).empty()) return refuse_wrong_code(call);
  return refusal_page(call, 401,
                      call.request.method == "POST"
                          ? "Nothing was received. Sign in with your link or your code."
                          : "Sign in with your link or your code.");
}

Response Gate::sign_in(const Call& call, const std::string& code) {
  const std::optional<app::Account> account = call.service.accounts().with_code(code);
  if (!account) return refuse_wrong_code(call);
  Response onward = redirect(account->is_staff ? "/staff" : "/");
  if (call.person && call.account().number == account->number && !call.token.empty()) return onward;
  // Someone who is already signed in must confirm the switch. Otherwise a link could trick them
  // into handing in their work under the sender's name.
  if (call.person && call.request.method != "POST")
    return page(call, "switch", "Sign in", {{"other", account->name}, {"code", code}});
  if (!changes_.allows(std::to_string(account->number), call.request.time))
    throw app::Refusal(app::Refusal::Kind::too_often,
                       "You have signed in too often within a minute. Wait a little.");
  return with_cookie(onward, call.service.accounts().sign_in(*account), app::session_length);
}

Response Gate::sign_out(const Call& call) const {
  call.service.accounts().sign_out(cookie_in(call.request, cookie_name_));
  return with_cookie(redirect("/"), "", {});
}

/// Only wrong codes are throttled. A right one still passes, since a class may share one address.
Response Gate::refuse_wrong_code(const Call& call) {
  if (!wrong_codes_.allows(client_address(call.request), call.request.time))
    return refusal_page(call, 429,
                        "Too many wrong codes have come from your address. Wait a minute.");
  return refusal_page(call, 401,
                      "That link or code is not known. It may have been replaced, so ask your "
                      "teacher for a new one.");
}

Response Gate::with_cookie(Response response, const std::string& value,
                           std::chrono::seconds life) const {
  // With Strict, the first page after a link in an e-mail would come without the cookie.
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", cookie_name_,
                                value, life.count(), url_.starts_with("https:") ? "; Secure" : ""));
  return response;
}

Response follow_link(const Call& call) { return call.gate.sign_in(call, call.subject); }

Response take_code(const Call& call) { return call.gate.sign_in(call, call.form.field("code")); }

Response take_sign_out(const Call& call) { return call.gate.sign_out(call); }

}  // namespace judge::serve
