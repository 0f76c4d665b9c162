// The limits of docs/operator/server.md, each tried just past it.

#include <fmt/core.h>
#include <sys/socket.h>

#include "base/archive/zip.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class ServerLimits : public Server {
 protected:
  static constexpr size_t largest_body = size_t{8} << 20;

  std::string upload_head(const std::string& who, const std::string& more) const {
    return fmt::format(
        "POST /api/problems/sum/submissions?filename=sum.py HTTP/1.1\r\nConnection: close\r\n"
        "Authorization: Bearer {}\r\n{}\r\n\r\n",
        code_of(who), more);
  }

  Fd begin(const std::string& bytes) const {
    Fd socket = connect_to(port);
    write_all(socket.get(), bytes, "a request");
    return socket;
  }
};

TEST_F(ServerLimits, LargeRequestsAreRefusedBeforeTheyAreRead) {
  start();
  EXPECT_EQ(send("GET", "/", {{"Padding", std::string(15'000, 'a')}}).status, 200);
  EXPECT_EQ(send("GET", "/", {{"Padding", std::string(17'000, 'a')}}).status, 431);
  EXPECT_EQ(send_raw(port, "\x16\x03\x01 nonsense\r\n\r\n").status, 400);
  EXPECT_EQ(send("GET", "/problems/%zz", as("ada")).status, 400);
  EXPECT_EQ(send_raw(port, upload_head("ada", fmt::format("Content-Length: {}", largest_body + 1)))
                .status,
            413);
  EXPECT_EQ(send_raw(port, upload_head("nobody", "Content-Length: 40000")).status, 401);
  const Reply refused = upload("ada", std::string(largest_body + 1, '#'));
  EXPECT_THAT(refused.body, HasSubstr("larger than 8 MiB"));
  const auto in_chunks = [&](const std::string& body) {
    return send_raw(port, upload_head("ada", "Transfer-Encoding: chunked") +
                              fmt::format("{:x}\r\n{}\r\n0\r\n\r\n", body.size(), body));
  };
  EXPECT_EQ(in_chunks(std::string(largest_body + 1, '#')).status, 413);
  EXPECT_EQ(in_chunks(std::string(largest_body, '#')).status, 202);
}

TEST_F(ServerLimits, TheEditorHoldsAsMuchAsIsStated) {
  start();
  const WebSession ada = sign_in("ada");
  const auto typed = [&](const std::string& route, size_t size) {
    return post_form(ada, "/problems/sum/" + route,
                     {{"source", "editor"}, {"name", "a.py"}, {"text", std::string(size, '#')}});
  };
  constexpr size_t room = (size_t{1} << 20) - std::string_view("a.py").size();
  EXPECT_EQ(typed("draft", room).status, 204);
  EXPECT_EQ(typed("draft", room + 1).status, 413);
  EXPECT_EQ(typed("submissions", 20'000).status, 303);
}

TEST_F(ServerLimits, SlowClientsHoldUpNobodyAndAreCutOff) {
  start("", {"prlimit", "--nofile=400:400"});
  const Fd slow_body = begin(upload_head("ada", "Content-Length: 40000") + "print");
  std::vector<Fd> uploads;
  uploads.reserve(4);
  for (int count = 0; count < 4; ++count) {
    uploads.push_back(begin(upload_head("bo", "Expect: 100-continue\r\nContent-Length: 40000")));
    std::string go_on(25, ' ');
    ::recv(uploads.back().get(), go_on.data(), go_on.size(), MSG_WAITALL);
    ASSERT_THAT(go_on, HasSubstr("100 Continue"));
  }
  EXPECT_EQ(send_raw(port, upload_head("bo", "Content-Length: 40000")).status, 429);
  std::vector<Fd> crowd;
  crowd.reserve(500);
  for (int count = 0; count < 500; ++count) crowd.push_back(begin("GET / HTTP/1.1\r\nHost"));
  EXPECT_EQ(outcome(hand_in("cy", sum_in_python))["verdict"], "AC");
  EXPECT_EQ(read_reply(crowd.back()).status, 408);
  EXPECT_EQ(read_reply(slow_body).status, 408);
}

TEST_F(ServerLimits, AnswersThatNobodyTakesAreDropped) {
  start();
  const std::string number = hand_in("ada", std::string(largest_body, '#'));
  std::vector<Fd> hoard;
  hoard.reserve(40);
  for (int count = 0; count < 40; ++count) {
    hoard.push_back(
        begin(fmt::format("GET /submissions/{}/files HTTP/1.1\r\nConnection: "
                          "close\r\nAuthorization: Bearer {}\r\n\r\n",
                          number, code_of("ada"))));
    char first = 0;
    ::recv(hoard.back().get(), &first, 1, MSG_PEEK);
  }
  EXPECT_LT(read_reply(hoard.front()).body.size(), largest_body);
  EXPECT_EQ(read_reply(hoard.back()).body.size(), largest_body);
}

TEST_F(ServerLimits, WrongCodesAreSlowedAndRightOnesStillPass) {
  start();
  for (int count = 0; count < 20; ++count) ASSERT_EQ(send("GET", "/login/wrong").status, 401);
  EXPECT_EQ(send("GET", "/login/wrong").status, 429);
  EXPECT_EQ(send("GET", "/api/submissions/1", {{"Authorization", "Bearer wrong"}}).status, 429);
  EXPECT_EQ(send("GET", "/login/wrong", {{"X-Forwarded-For", "192.0.2.1"}}).status, 401);
  EXPECT_EQ(send("GET", "/login/" + code_of("ada")).status, 303);
}

TEST_F(ServerLimits, OneWhoHandsInEndlessLoopsDelaysOnlyThemselves) {
  for (int test = 3; test < 60; ++test) {
    for (const char* part : {"in", "ans"})
      scratch.write(fmt::format("sum/data/secret/{}.{}", test, part), fmt::format("{}\n", test));
  }
  start("--jobs 2");
  const std::string first = hand_in("ada", "while True: pass\n");
  for (int count = 1; count < 10; ++count) hand_in("ada", fmt::format("while {}: pass\n", count));
  const Reply refused = upload("ada", sum_in_python);
  EXPECT_EQ(refused.status, 429);
  EXPECT_THAT(refused.body, HasSubstr("still waiting"));
  EXPECT_EQ(outcome(hand_in("bo", sum_in_python))["verdict"], "AC");
  EXPECT_EQ(outcome(hand_in("cy", "print(3)\n"))["verdict"], "WA");
  EXPECT_NE(get("ada", "/api/submissions/" + first).json()["status"], "done");
}

TEST_F(ServerLimits, AStudentMayHandInOnlySoOften) {
  start();
  // On a busy machine, the first may be more than a minute old by the time of the 31st.
  int taken = 0;
  Reply reply;
  while (taken < 100 && (reply = upload("ada", sum_in_python)).status == 202) {
    outcome(reply.json()["id"].dump());
    ++taken;
  }
  EXPECT_GE(taken, 30);
  EXPECT_THAT(reply.body, HasSubstr("30 times within a minute"));
  EXPECT_EQ(upload("bo", sum_in_python).status, 202);
}

TEST_F(ServerLimits, WhatIsNoProgramIsRefusedAndCostsNoAttempt) {
  write_course("max_attempts: 1");
  start();
  const auto zip_of = [](const std::vector<File>& files) {
    ZipWriter zip;
    for (const File& file : files) zip.add(file.name, file.content);
    return zip.finish();
  };
  const std::string right(sum_in_python);
  const std::vector<std::array<std::string, 3>> mistakes{
      {"sum.py", " \n", "nothing to judge"},
      {"", right, "filename="},
      {"..", right, "plain name"},
      {"a%0Ab.py", right, "plain name"},
      {"sum.pdf", "%PDF-1.4", "no program here"},
      {"sum.zip", "PK\3\4 broken", "sum.zip"},
      {"sum.zip", zip_of({{"sum.py", right}, {"sum.c", std::string(sum_in_c)}}),
       "several programs"},
      {"sum.zip", zip_of({{"sum.py", std::string((size_t{16} << 20) + 1, '#')}}), "16 MiB"}};
  for (const auto& [name, content, message] : mistakes) {
    const Reply reply = upload("ada", content, name);
    EXPECT_EQ(reply.status, 400) << name;
    EXPECT_THAT(reply.body, HasSubstr(message));
  }
  const std::string project = zip_of({{"work/main.py", "import helper\n" + right},
                                      {"work/helper.py", "pass\n"},
                                      {"__MACOSX/._main.py", "junk"}});
  const std::string number = hand_in("ada", project, "..%2F..%2Fwork.zip");
  EXPECT_EQ(outcome(number)["verdict"], "AC");
  EXPECT_THAT(get("ada", "/submissions/" + number).body, testing::Not(HasSubstr("only problem")));
  EXPECT_EQ(get("ada", "/submissions/" + number + "/files").body, project);
  EXPECT_THAT(upload("ada", right).body, HasSubstr("allows 1 attempt, and you have none left"));
}

}  // namespace
}  // namespace judge::test
