#include "tests/serve/server.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <csignal>

#include "base/error.hpp"

namespace judge::test {

Fd connect_to(int port) {
  Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const timeval minute{60, 0};
  ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &minute, sizeof minute);
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    throw_errno("connect");
  return socket;
}

Reply read_reply(const Fd& socket) {
  std::string bytes;
  std::array<char, 65536> piece{};
  for (ssize_t size = 0; (size = ::recv(socket.get(), piece.data(), piece.size(), 0)) > 0;)
    bytes.append(piece.data(), static_cast<size_t>(size));
  const size_t end = bytes.find("\r\n\r\n");
  if (end == std::string::npos) return {};
  Reply reply{std::stoi(bytes.substr(9, 3)), {}, bytes.substr(end + 4)};
  for (const std::string& line : split_lines(bytes.substr(0, end)))
    reply.headers[to_lower(line.substr(0, line.find(':')))] = trim(line.substr(line.find(':') + 1));
  return reply;
}

Reply send_raw(int port, const std::string& bytes) {
  const Fd socket = connect_to(port);
  ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  return read_reply(socket);
}

std::string from_now(std::chrono::seconds span) {
  return course::Zone().show(
      std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) + span);
}

Server::Server() {
  write_sum_problem(scratch);
  scratch.write("sum/statement/problem.en.md", "Add two numbers, $a$ and $b$. STATEMENT_MARKER\n");
  scratch.write("roster.csv",
                "id,name,email\nada,Ada Example,ada@example.edu\nbo,Bo Example,bo@example.edu\n"
                "cy,Cy Example,cy@example.edu\n");
  write_course();
}

void Server::write_course(const std::string& keys) const {
  scratch.write("judge.yaml",
                "problems:\n  sum: {path: sum, credit: per-test}\n" +
                    (keys.empty() ? ""
                                  : "assignments:\n  week1: {problems: [sum], timezone: UTC, " +
                                        keys + "}\n"));
}

void Server::start(const std::string& options, std::vector<std::string> before) {
  before.insert(before.begin(),
                {"/usr/bin/env", "XDG_CACHE_HOME=" + (scratch / ".cache").string()});
  // A test that crashes must leave no server behind.
  append(before, std::vector<std::string>{"setpriv", "--pdeathsig", "KILL", judge_path()});
  append(before, split_words("serve --roster roster.csv --port 0 --json " + options));
  const Fd output(::open(scratch.write("server.out", "").c_str(), O_WRONLY | O_CLOEXEC));
  const Fd log(::open(scratch.write("server.err", "").c_str(), O_WRONLY | O_CLOEXEC));
  process = std::make_unique<sandbox::TrustedProcess>(
      before, sandbox::TrustedProcess::Streams{-1, output.get(), log.get()}, scratch.path());
  eventually([&] { return scratch.read("server.out").ends_with("}\n"); });
  announcement = Json::parse(scratch.read("server.out"));
  if (!announcement.contains("listening")) throw Error("the server did not start: " + errors());
  const std::string address = announcement["listening"];
  port = std::stoi(address.substr(address.rfind(':') + 1));
}

int Server::stop(int signal) {
  if (!process) return 0;
  ::kill(process->pid(), signal);
  return std::exchange(process, nullptr)->wait();
}

Reply Server::send(const std::string& method, const std::string& target, const Headers& headers,
                   const std::string& body) const {
  std::string head = fmt::format(
      "{} {} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: close\r\nContent-Length: {}\r\n", method,
      target, port, body.size());
  for (const auto& [name, value] : headers) head += fmt::format("{}: {}\r\n", name, value);
  return send_raw(port, head + "\r\n" + body);
}

std::string Server::code_of(const std::string& who) const {
  for (const char* sheet : {"links.csv", "staff-links.csv"}) {
    for (const std::string& row : split_lines(read_file(data / sheet))) {
      if (row.starts_with(who + ",")) return row.substr(row.rfind(',') + 1);
    }
  }
  return {};
}

WebSession Server::sign_in(const std::string& who) const {
  const std::string cookie = send("GET", "/login/" + code_of(who)).headers.at("set-cookie");
  WebSession session{cookie.substr(0, cookie.find(';'))};
  const std::string page = send("GET", "/", {{"Cookie", session.cookie}}).body;
  constexpr std::string_view start = R"(name="token" value=")";
  session.token = page.substr(page.find(start) + start.size(), 64);
  return session;
}

Reply Server::post_form(const WebSession& session, const std::string& target,
                        std::vector<std::pair<std::string, std::string>> fields,
                        Headers headers) const {
  fields.emplace_back("token", session.token);
  std::string body;
  for (const auto& [name, value] : fields) {
    body += fmt::format("--cut\r\nContent-Disposition: form-data; name=\"{}\"\r\n\r\n{}\r\n",
                        replace_all(name, "files:", "files\"; filename=\""), value);
  }
  headers.insert(
      {{"Cookie", session.cookie}, {"Content-Type", "multipart/form-data; boundary=cut"}});
  return send("POST", target, headers, body + "--cut--\r\n");
}

Reply Server::upload(const std::string& who, std::string_view source,
                     const std::string& name) const {
  return send("POST", "/api/problems/sum/submissions?filename=" + name, as(who),
              std::string(source));
}

std::string Server::hand_in(const std::string& who, std::string_view source,
                            const std::string& name) const {
  const Reply reply = upload(who, source, name);
  EXPECT_EQ(reply.status, 202) << reply.body;
  return reply.json().at("id").dump();
}

Json Server::outcome(const std::string& number, const std::string& reader) const {
  Json found;
  EXPECT_TRUE(eventually([&] {
    found = get(reader, "/api/submissions/" + number).json();
    return found.at("status") == "done" && !found.at("is_being_explained");
  })) << found
      << errors();
  return found;
}

std::string Server::page_of(const std::string& who, std::string_view source,
                            const std::string& name) const {
  const std::string number = hand_in(who, source, name);
  outcome(number);
  return get(who, "/submissions/" + number).body;
}

}  // namespace judge::test
