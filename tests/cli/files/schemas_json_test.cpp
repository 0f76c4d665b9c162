// The schemas of what judge prints. frozen_test.cpp holds every command's usual document against
// them; here are the documents of things that went wrong.

#include "tests/cli/files/json_schemas.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

TEST(JsonSchemas, AreThemselvesValid) {
  constexpr const char* check = R"(
import glob, json, jsonschema
for name in glob.glob("*.schema.json"):
    jsonschema.Draft7Validator.check_schema(json.load(open(name)))
    print(name)
)";
  const fs::path folder = source_folder() / "schemas";
  const CommandResult run = run_command(folder, {"/usr/bin/python3", "-I", "-c", check});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(split_lines(run.output).size(), list_folder(folder).size());
}

TEST(JsonSchemas, AreInstalled) {
  const Scratch scratch;
  run_command(scratch.path(), {"cmake", "--install", binary_folder(), "--prefix", "usr"});
  const CommandResult run = run_command(
      scratch.path(), {"diff", "-r", source_folder() / "schemas", "usr/share/judge/schemas"});
  EXPECT_EQ(run.status, 0) << run;
}

TEST(JsonSchemas, DescribeFailuresToo) {
  const Scratch scratch;
  write_sum_problem(scratch);
  scratch.write("sum/generators/input.yaml", "input: [{a: 1..9, b: 1..9}]\n");
  scratch.write("sum/submissions/accepted/sum.py", sum_in_python);
  scratch.write("judge.yaml", "problems: {sum: {path: sum}}\nlanguages: {c: {version: no-tool}}\n");
  scratch.write("class/ada/sum.c", sum_in_c);
  scratch.write("class/bo/sum.py", "print(\n");
  scratch.write("class/cy/sum.pdf", "%PDF-1.7\n");
  scratch.write("class/di/sum.py", "print(0)\n");
  scratch.write("sum/submissions/accepted/unjudged.c", sum_in_c);
  scratch.write("broken/problem.yaml", "[");
  std::vector<SchemaCase> documents;
  const auto run = [&](const std::string& command, const std::string& pointer) {
    const std::vector<std::string> args = split_words(command + " --json");
    const CommandResult result = run_judge(scratch, args);
    documents.push_back(printed_document(args, result));
    return result.json().value(Json::json_pointer(pointer), Json("absent"));
  };
  EXPECT_EQ(run("run sum class/ada/sum.c", "/verdict"), "JE");
  EXPECT_EQ(run("stress sum class/bo/sum.py", "/verdict"), "CE");
  EXPECT_EQ(run("grade class", "/students/0/total"), Json());
  scratch.write("class/bo/sum.py", sum_in_python);
  EXPECT_EQ(run("grade class", "/changes/0/id"), "bo");
  EXPECT_EQ(run("verify broken sum", "/problems/1/submissions/1/verdict"), Json());
  fs::remove_all(scratch / "sum/data/secret");
  scratch.write("sum/generators/tests.yaml", "cases: [{random: 1}]\n");
  EXPECT_EQ(run("gen sum --check", "/problems/0/differences/0/file"), "generators/tests.lock");
  scratch.write(".cache/judge/judge-cache.yaml", "cap: none\n");
  EXPECT_THAT(run("cache", "/trouble/message").dump(), HasSubstr("judge-cache.yaml"));
  EXPECT_EQ(run("no-such-command", "/error/file"), Json());
  expect_schemas_accept(documents, SchemaKeys::closed);
}

TEST(JsonSchemas, LetLaterReleasesAddKeysButNotChangeThem) {
  const Json stored =
      Json::parse(read_file(source_folder() / "tests/fixtures/frozen/1/graded/results.json"));
  const auto patched = [&](const char* operation, const std::string& path) {
    const Json step{{"op", operation}, {"path", path}, {"value", "new"}};
    return SchemaCase{"results", stored.patch(Json::array({step})).dump()};
  };
  const std::string test = "/students/0/problems/sum/tests/0";
  const std::vector<SchemaCase> added{patched("add", "/later"), patched("add", test + "/later")};
  expect_schemas_accept(added, SchemaKeys::as_published);

  std::vector<SchemaCase> wrong = added;
  wrong.insert(wrong.end(), {patched("remove", test + "/name"), patched("add", test + "/verdict")});
  EXPECT_THAT(schema_objections(wrong, SchemaKeys::closed),
              testing::ElementsAre(HasSubstr("'later'"), HasSubstr("'later'"), HasSubstr("'name'"),
                                   HasSubstr("'new'")));
}

TEST(JsonSchemas, AcceptTheExamplesOfTheReference) {
  const std::vector<std::string> schemas = split_words(
      "run results grade-dry-run grade-shard stress schema verify mutate init doctor cache error");
  const std::vector<std::string> examples =
      fenced_blocks(read_file(source_folder() / "docs/json.md"), "json");
  ASSERT_EQ(examples.size(), schemas.size()) << "List each example's schema above, in order.";
  std::vector<SchemaCase> cases;
  cases.reserve(examples.size());
  for (size_t index = 0; index < examples.size(); ++index) {
    cases.push_back({schemas[index], examples[index]});
  }
  expect_schemas_accept(cases, SchemaKeys::closed);
}

}  // namespace
}  // namespace judge::test
