// The examples of docs/operator/guide.md.

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>

#include "tests/cli/files/json_schemas.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Proxy = Server;

int free_port() {
  const Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* place = reinterpret_cast<sockaddr*>(&address);
  if (::bind(socket.get(), place, size) != 0 || ::getsockname(socket.get(), place, &size) != 0)
    return 0;
  return ntohs(address.sin_port);
}

TEST_F(Proxy, CaddyServesItOverTlsAsTheManualSays) {
  const std::string url = fmt::format("https://localhost:{}", free_port());
  start("--url " + url);
  const std::string example =
      fenced_blocks(read_file(source_folder() / "docs/operator/guide.md"), "caddyfile").at(0);
  scratch.write("Caddyfile",
                "{\n admin off\n default_bind 127.0.0.1\n auto_https disable_redirects\n "
                "skip_install_trust\n}\n" +
                    replace_all(replace_all(example, "judge.example.edu", url), "8080",
                                std::to_string(port)));
  const std::string home = scratch / "caddy";
  sandbox::TrustedProcess caddy({"/usr/bin/env", "HOME=" + home, "XDG_DATA_HOME=" + home,
                                 "XDG_CONFIG_HOME=" + home, "caddy", "run"},
                                {}, scratch.path());
  const auto curl = [&](std::vector<std::string> args) {
    args.insert(args.begin(),
                {"curl", "-4sSLi", "--noproxy", "*", "--cacert",
                 home + "/caddy/pki/authorities/local/root.crt", "-b", "jar", "-c", "jar"});
    return run_command(scratch.path(), args).output;
  };
  EXPECT_TRUE(eventually([&] { return contains(curl({url}), "Sign in"); }));
  EXPECT_THAT(scratch.read("served/links.csv"), HasSubstr(url + "/login/"));
  const std::string page = curl({url + "/login/" + code_of("ada")});
  EXPECT_THAT(page, AllOf(HasSubstr("; Secure"), HasSubstr("Ada Example")));
  constexpr std::string_view mark = R"(name="token" value=")";
  scratch.write("sum.py", std::string(sum_in_python) + std::string(100'000, '#'));
  EXPECT_THAT(
      curl({"-H", "Origin: " + url, "-F",
            "token=" + page.substr(std::min(page.find(mark) + mark.size(), page.size()), 64), "-F",
            "files=@sum.py", url + "/problems/sum/submissions"}),
      HasSubstr("Receipt"));
  ::kill(caddy.pid(), SIGTERM);
  EXPECT_EQ(outcome("1")["verdict"], "AC");
}

}  // namespace
}  // namespace judge::test
