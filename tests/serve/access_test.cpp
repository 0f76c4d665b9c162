// Who gets in, and where.

#include <fmt/core.h>

#include "serve/routes.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Access = Server;

struct AccessRow {
  std::string route;
  /// What stands for the star, and the query.
  std::string subject;
  std::string query;
  /// For nobody, for Ada, for another student, and for the staff.
  std::array<int, 4> statuses;
};

TEST_F(Access, EveryRouteAnswersEveryRoleAsTheTableSays) {
  scratch.write("sum/attachments/notes.txt", "Notes");
  start();
  const std::string adas = hand_in("ada", sum_in_python);
  outcome(adas);
  const std::vector<AccessRow> table{
      {"GET /", "", "", {200, 200, 200, 200}},
      {"GET /assets/*", "site.css", "", {200, 200, 200, 200}},
      {"GET /login/*", "wrong", "", {401, 401, 401, 401}},
      {"POST /login", "", "", {401, 401, 401, 401}},
      {"POST /logout", "", "", {401, 303, 303, 303}},
      {"GET /problems/*", "sum", "", {401, 200, 200, 200}},
      {"GET /problems/*/file", "sum", "?name=notes.txt", {401, 200, 200, 200}},
      {"POST /problems/*/draft", "sum", "", {401, 204, 204, 204}},
      {"POST /problems/*/trial", "sum", "", {401, 303, 303, 303}},
      {"POST /problems/*/submissions", "sum", "", {401, 303, 303, 303}},
      {"GET /submissions/*", adas, "", {401, 200, 404, 200}},
      {"GET /submissions/*/files", adas, "", {401, 200, 404, 200}},
      // A session does not do here, since such a body has no place for the token.
      {"POST /api/problems/*/submissions", "sum", "?filename=sum.py", {401, 403, 403, 403}},
      {"GET /api/submissions/*", adas, "", {401, 200, 404, 200}},
      {"GET /staff", "", "", {401, 403, 403, 200}},
      {"GET /staff/marks.csv", "", "", {401, 403, 403, 200}},
      {"GET /staff/people/*", "1", "", {401, 403, 403, 200}},
      {"POST /staff/people/*/link", "3", "", {401, 403, 403, 200}},
      {"POST /staff/problems/*/rejudge", "sum", "", {401, 403, 403, 303}}};
  const auto name_of = [](const serve::Route& route) {
    return fmt::format("{} {}", route.method, route.pattern);
  };
  ASSERT_THAT(transformed(table, &AccessRow::route),
              testing::UnorderedElementsAreArray(transformed(serve::routes(), name_of)))
      << "Give each route a row.";

  const std::array<std::string, 4> roles{"", "ada", "bo", "staff"};
  for (const AccessRow& row : table) {
    const std::string target = replace_all(split_words(row.route)[1], "*", row.subject) + row.query;
    for (size_t role = 0; role < roles.size(); ++role) {
      SCOPED_TRACE(row.route + " as " + roles[role]);
      const WebSession session = role == 0 ? WebSession() : sign_in(roles[role]);
      const bool is_change = row.route.starts_with("POST");
      const std::vector<std::pair<std::string, std::string>> fields{
          {"files:sum.py", std::string(sum_in_python)}};
      if (is_change && role > 0) {
        EXPECT_EQ(post_form({session.cookie, "forged"}, target, fields).status, 403);
        EXPECT_EQ(
            post_form(session, target, fields, {{"Origin", "http://elsewhere.example"}}).status,
            403);
      }
      Reply reply = is_change ? post_form(session, target, fields)
                              : send("GET", target, {{"Cookie", session.cookie}});
      EXPECT_EQ(reply.status, row.statuses[role]) << reply.body;
      EXPECT_THAT(reply.headers["content-security-policy"],
                  AllOf(HasSubstr("default-src 'none'"), HasSubstr("frame-ancestors 'none'"),
                        Not(HasSubstr("unsafe"))));
      EXPECT_EQ(reply.headers["x-content-type-options"], "nosniff");
    }
  }
}

TEST_F(Access, ALinkBecomesASessionAndNoSecretIsInTheRecords) {
  start();
  EXPECT_THAT(
      split_lines(scratch.read("served/links.csv")),
      testing::IsSupersetOf({std::string("id,name,email,link,code"),
                             fmt::format("bo,\"Bo Example\",bo@example.edu,{0}/login/{1},{1}",
                                         announcement["url"].get<std::string>(), code_of("bo"))}));
  Reply reply = send("GET", "/login/" + code_of("ada"));
  EXPECT_EQ(reply.headers["location"], "/");
  EXPECT_THAT(reply.headers["set-cookie"],
              AllOf(HasSubstr("HttpOnly"), HasSubstr("SameSite"), Not(HasSubstr(code_of("ada")))));
  const WebSession ada = sign_in("ada");
  EXPECT_THAT(scratch.read("served/judge.sqlite"),
              AllOf(Not(HasSubstr(code_of("ada"))),
                    Not(HasSubstr(ada.cookie.substr(ada.cookie.find('=') + 1)))));
  EXPECT_EQ(fs::status(data).permissions(), fs::perms::owner_all);

  // Bo's link does not turn Ada into Bo behind her back.
  reply = send("GET", "/login/" + code_of("bo"), {{"Cookie", ada.cookie}});
  EXPECT_THAT(reply.body, HasSubstr("another person’s link"));
  EXPECT_FALSE(reply.headers.contains("set-cookie"));
  post_form(ada, "/logout", {});
  EXPECT_EQ(send("GET", "/problems/sum", {{"Cookie", ada.cookie}}).status, 401);
}

TEST_F(Access, CodesSurviveARestartAndAreReissuedOneByOne) {
  start();
  const Headers ada = as("ada");
  const Headers bo = as("bo");
  const Headers staff = as("staff");
  const WebSession session = sign_in("ada");
  EXPECT_EQ(stop(), 0);
  start();
  EXPECT_EQ(std::tie(ada, staff), std::tuple(as("ada"), as("staff")));
  EXPECT_EQ(send("GET", "/problems/sum", {{"Cookie", session.cookie}}).status, 200);

  const std::string page = send("POST", "/staff/people/1/link", staff).body;
  EXPECT_THAT(page, HasSubstr("/login/" + code_of("ada")));
  EXPECT_EQ(send("GET", "/problems/sum", ada).status, 401);
  EXPECT_EQ(send("GET", "/problems/sum", {{"Cookie", session.cookie}}).status, 401);
  EXPECT_EQ(get("ada", "/problems/sum").status, 200);

  stop();
  for (const char* sheet : {"links.csv", "staff-links.csv"}) fs::remove(data / sheet);
  start();
  EXPECT_EQ(send("GET", "/problems/sum", bo).status, 200);
  EXPECT_THAT(announcement["staff_link"].get<std::string>(), testing::EndsWith(code_of("staff")));
  EXPECT_EQ(get("staff", "/staff").status, 200);
}

TEST_F(Access, AChangedRosterAddsAndRemovesPeopleWithoutARestart) {
  scratch.write("staff.csv", "id,name\nann,Ann Example\n");
  start("--staff staff.csv");
  const std::string roster = scratch.read("roster.csv");
  const Headers ada = as("ada");
  const Headers bo = as("bo");
  const std::string work = hand_in("bo", sum_in_python);
  scratch.write("roster.csv",
                "Name;Email;ID\nDi Example;di@example.edu;di\nAda Renamed;ada@example.edu;ada\n");
  ASSERT_TRUE(eventually([&] { return contains(get("ann", "/staff").body, "Di Example"); }));
  EXPECT_EQ(get("di", "/problems/sum").status, 200);
  EXPECT_THAT(send("GET", "/", ada).body, HasSubstr("Ada Renamed"));
  EXPECT_EQ(send("GET", "/problems/sum", bo).status, 401);

  scratch.write("roster.csv", "id,name,email\nada,Someone Else,else@example.edu\n");
  ASSERT_TRUE(eventually(
      [&] { return contains(get("ann", "/staff").body, "roster.csv:2: the id ada was that of"); }));
  EXPECT_EQ(get("di", "/problems/sum").status, 200);

  scratch.write("roster.csv", roster);
  ASSERT_TRUE(eventually([&] { return send("GET", "/submissions/" + work, bo).status == 200; }));
  EXPECT_EQ(as("bo"), bo);
}

TEST_F(Access, NoSubmissionReadsTheRecordsOrReachesTheServer) {
  for (const std::string level : {"namespaces", "landlock"}) {
    start("--sandbox " + level);
    const std::string page = page_of("ada", fmt::format(R"(import socket
for attempt in (lambda: open("{0}/links.csv"), lambda: open("{0}/judge.sqlite"),
                lambda: open("/proc/{1}/cwd/served/links.csv"),
                lambda: socket.create_connection(("127.0.0.1", {2}), 1)):
    try:
        attempt()
        print("got" + "through", end="")
    except OSError:
        print("kept" + "out", end="")
)",
                                                        data.string(), process->pid(), port));
    EXPECT_THAT(page,
                AllOf(HasSubstr("keptoutkeptoutkeptoutkeptout"), Not(HasSubstr("gotthrough"))))
        << level;
    stop();
  }
}

TEST_F(Access, TheServerRefusesAStartThatIsNotSafe) {
  const auto refusal = [&](const std::string& options) {
    const CommandResult run =
        run_judge(scratch, split_words("serve --roster roster.csv " + options));
    EXPECT_EQ(run.status, 2) << options;
    return run.errors;
  };
  EXPECT_THAT(refusal("--port 0 --sandbox none"), HasSubstr("does not run without a sandbox"));
  EXPECT_THAT(refusal("--port 0 --data sum"), HasSubstr("holds other files"));
  EXPECT_THAT(refusal("--port 0 --url example.edu/judge"), HasSubstr("a scheme and a host"));
  EXPECT_FALSE(fs::exists(data));
  start();
  EXPECT_EQ(errors(), "");
  EXPECT_THAT(refusal("--port 0"), HasSubstr("another judge serve"));
  EXPECT_THAT(refusal(fmt::format("--port {} --data other", port)), HasSubstr("cannot listen"));
  stop();
  // In a network of its own, every address is still out of anybody's reach.
  start("--listen 0.0.0.0", {"unshare", "-Urn"});
  EXPECT_THAT(errors(), HasSubstr("without TLS"));
}

}  // namespace
}  // namespace judge::test
