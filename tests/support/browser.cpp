#include "tests/support/browser.hpp"

#include <sys/socket.h>

#include <array>

#include "base/error.hpp"

namespace judge::test {

Browser::Browser() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("make a socket pair");
  }
  socket_.reset(ends[0]);
  Fd theirs(ends[1]);
  // Chromium reads commands from descriptor 3 and answers on 4.
  std::vector<std::string> argv = {"/bin/sh",
                                   "-c",
                                   R"(HOME=$0 exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&0)",
                                   profile_.path(),
                                   "--headless",
                                   "--remote-debugging-pipe",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                                   "--user-data-dir=" + (profile_ / "data").string()};
  if (::geteuid() == 0) argv.emplace_back("--no-sandbox");
  argv.emplace_back("about:blank");
  process_ = std::make_unique<sandbox::TrustedProcess>(
      argv, sandbox::TrustedProcess::Streams{.input = theirs.get()});
  theirs.reset();

  const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ =
      call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  for (const std::string domain : {"Page", "Network", "Runtime", "Log"}) call(domain + ".enable");
}

/// Chromium ends when its pipe closes.
Browser::~Browser() { socket_.reset(); }

void Browser::visit(const std::string& url) {
  evaluate("window.isOld = true");
  call("Page.navigate", {{"url", url}});
  wait_for("!window.isOld && document.readyState === 'complete'");
}

void Browser::open(const fs::path& page) { visit("file://" + page.string()); }

Json Browser::evaluate(const std::string& expression) {
  const Json answer =
      call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}});
  if (answer.contains("exceptionDetails")) throw Error(expression + ": " + answer.dump());
  return answer.at("result").value("value", Json());
}

void Browser::wait_for(const std::string& condition) {
  for (int tries = 0; tries < 3000; ++tries) {
    try {
      if (evaluate(condition) == true) return;
    } catch (const Error&) {
      // The page was replaced while it was being asked.
    }
    ::usleep(20'000);
  }
  throw Error("the page never came to " + condition);
}

Json Browser::call(const std::string& method, const Json& params) {
  Json command = {{"id", ++last_id_}, {"method", method}, {"params", params}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string text = command.dump() + '\0';
  if (::send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL) < 0)
    throw_errno("drive Chromium");
  for (;;) {
    const Json message = receive();
    if (message.value("id", 0) != last_id_) continue;
    if (message.contains("error")) throw Error(method + ": " + message.dump());
    return message.at("result");
  }
}

Json Browser::receive() {
  while (unread_.find('\0') == std::string::npos) {
    std::array<char, 1 << 16> buffer{};
    const ssize_t size = ::read(socket_.get(), buffer.data(), buffer.size());
    if (size <= 0) throw Error("Chromium has ended, or did not start");
    unread_.append(buffer.data(), static_cast<size_t>(size));
  }
  const size_t end = unread_.find('\0');
  Json message = Json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);

  const std::string event = message.value("method", "");
  if (event == "Network.requestWillBeSent")
    requests_.push_back(message["params"]["request"]["url"]);
  if (event == "Runtime.exceptionThrown" ||
      (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error")) {
    errors_.push_back(message.dump());
  }
  return message;
}

}  // namespace judge::test
