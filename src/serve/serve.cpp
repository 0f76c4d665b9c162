#include "serve/serve.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "serve/site.hpp"

namespace judge::serve {
namespace {

constexpr std::uint16_t usual_port = 8080;

/// Checks the address, and spells it as a browser spells the origin of a page.
std::string plain_url(const std::string& given) {
  std::string url = to_lower(given.ends_with('/') ? given.substr(0, given.size() - 1) : given);
  const size_t start = url.starts_with("https://")  ? 8
                       : url.starts_with("http://") ? 7
                                                    : url.size();
  if (start == url.size() || url.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-:[]",
                                                   start) != std::string::npos) {
    throw Error(fmt::format("'{}' cannot be the server's address", printable_line(given, 100)),
                "Give --url a scheme and a host, without a path: https://judge.example.edu");
  }
  return url;
}

}  // namespace

void run(const app::WorkspaceOptions& options, const Settings& settings, const app::OnStep& on_step,
         const app::Log& log, const std::function<void(const report::ServerSummary&)>& announce) {
  if (settings.port > UINT16_MAX)
    throw Error("--port must be from 0 to 65535", "0 takes any free port.");
  const std::string stated_url = settings.url.empty() ? "" : plain_url(settings.url);
  const auto workspace =
      std::make_shared<app::Workspace>(app::for_serving(options, settings.request));
  Listener listener(settings.address,
                    static_cast<std::uint16_t>(settings.port.value_or(usual_port)));
  const std::string url = stated_url.empty() ? listener.url() : stated_url;
  app::Service service(workspace, settings.request, url, on_step, log);
  if (!listener.is_on_loopback()) {
    log(fmt::format(
        "warning: {} is open to the network without TLS, so others on it can read codes and work.\n"
        "Listen on 127.0.0.1, put a proxy such as Caddy in front, and give its address with --url.",
        listener.url()));
  }
  Site site(service, url);
  const report::ServerSummary announcement{url,
                                           listener.url(),
                                           service.accounts().staff_link(),
                                           service.folder() / app::student_links_file,
                                           service.edition()->students.size(),
                                           listener.is_on_loopback() && stated_url.empty()};
  listener.run(site, [&] { announce(announcement); });
}

}  // namespace judge::serve
