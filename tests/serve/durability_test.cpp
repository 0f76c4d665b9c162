// Nothing that has been acknowledged is lost.

#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "base/hash.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

using Durability = Server;

TEST_F(Durability, ARestartAfterAKillJudgesEverythingThatHasAReceipt) {
  std::string roster = "id,name\n";
  for (int student = 0; student < 200; ++student)
    roster += fmt::format("s{0},Student {0}\n", student);
  scratch.write("roster.csv", roster);
  std::map<std::string, std::string> sources;
  int sent = 0;
  for (const int pause_ms : {5, 30, 70}) {
    start();
    const std::string first = fmt::format("{}# first {}\n", sum_in_python, pause_ms);
    sources[hand_in("s0", first)] = first;
    const std::jthread killer([pid = process->pid(), pause_ms] {
      std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
      ::kill(pid, SIGKILL);
    });
    for (bool is_up = true; is_up && sent < 199;) {
      const std::string source = fmt::format("{}# {}\n", sum_in_python, ++sent);
      Reply reply;
      is_up = error_of([&] { reply = upload(fmt::format("s{}", sent), source); }) == "no error";
      if (reply.status == 202) sources[reply.json()["id"].dump()] = source;
    }
    EXPECT_EQ(std::exchange(process, nullptr)->wait(), 128 + SIGKILL);
  }
  start();
  for (const auto& [number, source] : sources) {
    const Json result = outcome(number);
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_EQ(result["sha256"], sha256(source).hex());
    EXPECT_EQ(get("staff", fmt::format("/submissions/{}/files", number)).body, source);
  }
}

TEST_F(Durability, OnAFullDiskTheStudentIsToldAndTheServerGoesOn) {
  fs::create_directory(data);
  start("", {"unshare", "-Urm", "sh", "-ec", R"(mount -t tmpfs -o size=2m tmpfs served; exec "$@")",
             "sh"});
  data = fmt::format("/proc/{}/root{}", process->pid(), data.string());
  const std::string earlier = hand_in("ada", sum_in_python);
  outcome(earlier);
  const WebSession session = sign_in("ada");
  std::ofstream(data / "ballast") << std::string(size_t{3} << 20, ' ');
  const Reply refused = upload("ada", half_right);
  EXPECT_EQ(refused.status, 507);
  EXPECT_THAT(refused.body, HasSubstr("could not store"));
  EXPECT_THAT(post_form(session, "/problems/sum/submissions",
                        {{"source", "editor"}, {"name", "sum.py"}, {"text", "print(1)"}})
                  .body,
              HasSubstr("Your work was not received"));
  EXPECT_THAT(errors(), HasSubstr("work of ada for sum was not received"));
  EXPECT_EQ(outcome(earlier, "ada")["verdict"], "AC");
  fs::remove(data / "ballast");
  EXPECT_EQ(outcome(hand_in("ada", half_right))["id"], 2);
}

TEST_F(Durability, ABackupOfARunningServerIsGradedInSharesAndServedAgain) {
  start();
  hand_in("ada", sum_in_python);
  hand_in("bo", half_right);
  const Headers ada = as("ada");
  const CommandResult backup = run_command(
      scratch.path(),
      {"sqlite3", "served/judge.sqlite", ".timeout 30000", "VACUUM INTO 'backup.sqlite'"});
  ASSERT_EQ(backup.status, 0) << backup;
  hand_in("cy", sum_in_python);
  for (const std::string share : {"1/2", "2/2"})
    ASSERT_EQ(run_judge(scratch, {"grade", "backup.sqlite", "--shard", share}).status, 0);
  ASSERT_EQ(run_judge(scratch, {"merge"}).status, 0);
  EXPECT_THAT(scratch.read("graded/grades.csv"),
              HasSubstr("100,100\nbo,\"Bo Example\",50,50\ncy,\"Cy Example\",0,0"));

  stop();
  fs::remove_all(data);
  scratch.write("served/judge.sqlite", scratch.read("backup.sqlite"));
  start();
  EXPECT_EQ(outcome("2")["score"], 50);
  EXPECT_EQ(send("GET", "/submissions/1", ada).status, 200);
}

TEST_F(Durability, NewerRecordsAreRefusedAndKept) {
  start();
  stop();
  ASSERT_EQ(run_command(data, {"sqlite3", "judge.sqlite", "PRAGMA user_version = 2"}).status, 0);
  const std::string newer = scratch.read("served/judge.sqlite");
  for (const char* command : {"serve --roster roster.csv --port 0", "grade served"})
    EXPECT_THAT(run_judge(scratch, split_words(command)).errors, HasSubstr("have format 2"));
  EXPECT_EQ(scratch.read("served/judge.sqlite"), newer);
}

TEST_F(Durability, TheFrozenRecordsAreServedAndGradedAlike) {
  fs::remove_all(scratch / "sum");
  fs::copy(source_folder() / "tests/fixtures/frozen/2/server", scratch.path(),
           fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  const std::string marks =
      "id,name,sum,total\nada,\"Ada Example\",100,100\nbo,\"Bo Example\",50,50\n";
  ASSERT_EQ(run_judge(scratch, {"grade", "served"}).status, 0);
  EXPECT_EQ(scratch.read("graded/grades.csv"), marks);
  const Headers ada = as("ada");
  start();
  EXPECT_TRUE(eventually([&] { return get("staff", "/staff/marks.csv").body == marks; }));
  EXPECT_THAT(send("GET", "/problems/sum", ada).body, HasSubstr("# a draft"));
  EXPECT_TRUE(eventually(
      [&] { return contains(send("GET", "/submissions/1", ada).body, "Test sample/1"); }));
}

}  // namespace
}  // namespace judge::test
