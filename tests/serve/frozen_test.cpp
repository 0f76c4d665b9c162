// The server keeps the flags, the routes and the sheets of links of its first release.

#include "tests/cli/files/frozen.hpp"

#include <set>

#include "serve/routes.hpp"
#include "tests/serve/server.hpp"

namespace judge::test {
namespace {

class FrozenServer : public Server {
 protected:
  FrozenServer() {
    fs::remove_all(scratch / "sum");
    copy_in("server");
  }

  void copy_in(const std::string& folder) const {
    fs::copy(frozen_folder(2) / folder, scratch.path(),
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }

  /// Starts the server as the file says, sends its requests, and returns their routes.
  std::set<std::string> expect_requests_keep_their_promises(const std::string& file) {
    const Json promises = Json::parse(read_file(frozen_folder(2) / file));
    start(replace_all(promises["judge"].get<std::string>(),
                      "serve --roster roster.csv --port 0 --json", ""));
    EXPECT_EQ(broken_promise(promises["prints"], announcement), std::nullopt) << announcement;
    std::vector<SchemaCase> documents{{"serve", announcement.dump()}};
    std::set<std::string> tried;
    for (const Json& request : promises["requests"]) {
      const std::string route = request["route"];
      SCOPED_TRACE(route);
      tried.insert(route);
      Headers headers = request.contains("as") ? as(request["as"]) : Headers();
      headers["Content-Type"] = "application/x-www-form-urlencoded";
      if (request.contains("after")) outcome(request["after"].dump());
      const Reply reply =
          send(split_words(route).front(), request["target"], headers, request.value("body", ""));
      EXPECT_EQ(reply.status, request["status"]) << reply.body;
      if (request.contains("shows")) {
        EXPECT_THAT(reply.body, testing::HasSubstr(request["shows"].get<std::string>()));
      }
      if (!request.contains("prints")) continue;
      EXPECT_EQ(broken_promise(request["prints"], reply.json()), std::nullopt) << reply.body;
      documents.push_back({reply.json().contains("error") ? "error" : "submission", reply.body});
    }
    expect_schemas_accept(documents, SchemaKeys::closed);
    return tried;
  }
};

TEST_F(FrozenServer, EveryRouteKeepsItsAddressStatusAndKeys) {
  const std::set<std::string> tried = expect_requests_keep_their_promises("routes.json");
  for (const serve::Route& route : serve::routes()) {
    EXPECT_THAT(tried,
                testing::Contains(std::string(route.method).append(" ").append(route.pattern)))
        << "tests/fixtures/frozen/README.md says where to add examples.";
  }
}

TEST_F(FrozenServer, AnAddressChoosesTheFilesToStartWith) {
  copy_in("starters");
  expect_requests_keep_their_promises("starters/routes.json");
  // A number that names none of them leaves the draft in the editor.
  for (const std::string number : {"0", "3", "-1", "x", "99999999999999999999"}) {
    EXPECT_THAT(get("ada", "/problems/sum?start=" + number).body,
                testing::HasSubstr("my own draft"))
        << number;
  }
}

TEST_F(FrozenServer, TheStoredLinkOfARemovedStudentWorksWhenTheyReturn) {
  const std::string code = code_of("bo");
  copy_in("without-bo");
  start();
  EXPECT_EQ(code_of("bo"), code);
  EXPECT_EQ(get("bo", "/submissions/3").status, 200);
}

}  // namespace
}  // namespace judge::test
