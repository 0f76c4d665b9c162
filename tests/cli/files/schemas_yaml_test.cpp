// The schemas of our YAML files agree with judge's own parsers.

#include <map>
#include <set>

#include "tests/cli/files/json_schemas.hpp"

namespace judge::test {
namespace {

class YamlSchemas : public testing::Test {
 protected:
  /// The error that judge gives for this file, in a course that is otherwise sound.
  static Json refusal(const SchemaCase& wrong) {
    static const std::map<std::string, std::pair<std::string, std::string>> readers{
        {"course", {"judge.yaml", "gen sum"}},
        {"input", {"sum/generators/input.yaml", "gen sum"}},
        {"recipe", {"sum/generators/tests.yaml", "gen sum"}},
        {"unit-tests", {"sum/unit_tests/settings.yaml", "run sum class/ada"}},
        {"overrides", {"overrides.yaml", "grade class --dry-run"}},
        {"cache-settings", {".cache/judge/judge-cache.yaml", "cache prune"}}};
    const Scratch scratch;
    write_sum_problem(scratch);
    scratch.write("judge.yaml", "problems: {sum: {path: sum}}\n");
    scratch.write("sum/generators/input.yaml", "input: [{a: 1..9, b: 1..9}]\n");
    scratch.write("sum/generators/tests.yaml", "cases: [{random: 1}]\n");
    scratch.write("sum/submissions/accepted/sum.py", sum_in_python);
    scratch.write("class/ada/sum.py", sum_in_python);
    const auto& [file, command] = readers.at(wrong.schema);
    if (wrong.schema == "unit-tests") {
      for (const char* folder : {"sum/data", "sum/generators"}) fs::remove_all(scratch / folder);
    }
    scratch.write(file, wrong.text + "\n");
    const CommandResult run = run_judge(scratch, split_words(command + " --json"));
    EXPECT_EQ(run.status, 2) << wrong.text;
    Json error = run.json().value("error", Json{{"file", ""}, {"remedy", ""}});
    EXPECT_THAT(error["file"].dump(), testing::HasSubstr(file)) << wrong.text << "\n" << run;
    return error;
  }

  /// Each text has the key "zzzzzz" at a place that `part` of the schema describes. Together, the
  /// keys that judge offers in its stead must be the schema's.
  static void expect_same_keys(const std::string& kind, const std::string& part,
                               const std::vector<std::string>& texts) {
    std::set<std::string> offered;
    for (const std::string& text : texts) {
      std::string remedy = refusal({kind, text})["remedy"];
      remedy.erase(0, remedy.find(':') + 1);
      for (const std::string& key : split_words(remedy))
        offered.insert(key.substr(0, key.size() - 1));
    }
    const size_t hash = part.find('#');
    const Json schema = Json::parse(
        read_file(source_folder() / "schemas" / (part.substr(0, hash) + ".schema.json")));
    std::set<std::string> described;
    for (const auto& key :
         schema.at(Json::json_pointer(part.substr(hash + 1) + "/properties")).items()) {
      described.insert(key.key());
    }
    EXPECT_EQ(offered, described) << part;
  }
};

TEST_F(YamlSchemas, AcceptTheFilesOfTheRepository) {
  const std::map<std::string, std::string> schema_of = schemas_of_yaml_files();
  std::vector<SchemaCase> cases{{"course", read_file(source_folder() / "judge.yaml")}};
  std::set<std::string> kinds;
  for (const char* folder : {"problems", "examples", "src", "bench", "tests/fixtures"}) {
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
      const auto found = schema_of.find(entry.path().filename());
      if (found == schema_of.end()) continue;
      cases.push_back({found->second, read_file(entry.path())});
      kinds.insert(found->second);
    }
  }
  EXPECT_EQ(kinds.size(), schema_of.size());
  expect_schemas_accept(cases, SchemaKeys::as_published);
}

TEST_F(YamlSchemas, AcceptTheExamplesOfTheDocs) {
  // A whole file starts with one of these. Other examples are fragments, or not of our formats.
  const std::map<std::string, std::string> schema_of{
      {"title", "course"},    {"limits", "course"},       {"languages", "course"},
      {"problems", "course"}, {"assignments", "course"},  {"input", "input"},
      {"seed", "recipe"},     {"samples", "recipe"},      {"cases", "recipe"},
      {"groups", "recipe"},   {"- student", "overrides"}, {"- {student", "overrides"}};
  std::vector<SchemaCase> cases;
  std::set<std::string> kinds;
  std::vector<fs::path> pages{source_folder() / "README.md"};
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(source_folder() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  for (const fs::path& page : pages) {
    for (const std::string& text : fenced_blocks(read_file(page), "yaml")) {
      size_t start = 0;
      while (text[start] == '#') start = text.find('\n', start) + 1;
      const auto found = schema_of.find(text.substr(start, text.find(':', start) - start));
      if (found == schema_of.end()) continue;
      cases.push_back({found->second, text});
      kinds.insert(found->second);
    }
  }
  EXPECT_THAT(kinds, testing::ElementsAre("course", "input", "overrides", "recipe"));
  expect_schemas_accept(cases, SchemaKeys::as_published);
}

TEST_F(YamlSchemas, RefuseWhatJudgeRefuses) {
  const std::string week = "problems: [sum]\nassignments:\n  week: ";
  const std::string due = week + "{problems: [sum], due: 2026-10-31, timezone: UTC, ";
  const std::map<std::string, std::vector<std::string>> wrong{
      {"course",
       {"version: 2",
        "title: [a, b]",
        "encoding: [GBK]",
        "problems: {sum: {encoding: ''}}",
        "limits: {time: 1}",
        "limits: {memory: 256 pages}",
        "limits: {stack: 8MiB}",
        "languages: {c: {flags: -O3}}",
        "languages: {c: {time_factor: 0}}",
        "languages: {c: {may_fork: maybe}}",
        "problems: {sum: 50}",
        "problems: {a/b: {}}",
        "problems: [{sum: {pionts: 5}}]",
        "problems: {sum: {points: -1}}",
        "problems: {sum: {credit: some}}",
        "problems: {sum: {credit: {small: most}}}",
        "problems: {sum: {full_score: 0}}",
        "problems: {sum: {limits: {output: 1MiB}}}",
        "problems: {sum: {files: {input: ../sum.in}}}",
        "problems: {sum: {files: {mode: loose}}}",
        "problems: {sum: {files: {error: sum.err}}}",
        week + "{}",
        week + "{problems: []}",
        week + "{problems: [sum, sum]}",
        week + "{problems: [sum], attempt: last}",
        week + "{problems: [sum], due: 2026-10-31}",
        week + "{problems: [sum], late: {per_day: 10%}}",
        due + "starts: 2026-10-01}",
        due + "max_attempts: 0}",
        due + "feedback: some}",
        due + "late: {per_day: 10}}",
        due + "late: {per_hour: 1%}}",
        due + "late: {of: total}}",
        due + "late: {max_days: 1.5}}"}},
      {"input",
       {"version: 2\ninput: [{n: 1..9}]", "- n: 1..9", "input: []", "input: [n]",
        "input: [{2n: 1..9}]", "input: [{n: [1, 9]}]", "input: [{n: {int: 1..9, step: 2}}]",
        "input: [{n: {int: [1, 5, 9]}}]", "input: [{n: {count: 3}}]",
        "input: [{x: {real: 0..1, decimals: 0}}]", "input: [{p: {permutation: 3, from: 2}}]",
        "input: [{t: {tree: 3, sorted: true}}]", "input: [{t: {tree: 3, format: matrix}}]",
        "input: [{t: {tree: 3, weight: true}}]", "input: [{g: {graph: 3, edges: 2, simple: 1}}]",
        "input: [{r: {repeat: 2, lines: [{n: {int: 1..9, step: 2}}]}}]",
        "input: [{repeat: 2, lines: [{n: 1..9}], step: 2}]",
        "input: [{q: {one_of: [{n: {int: 1..9, step: 2}}]}}]"}},
      {"recipe",
       {"version: 2\ncases: [edges]",
        "seed: 1",
        "seed: one\ncases: [edges]",
        "cases: [edges]\ngroups: {all: [edges]}",
        "cases: [random]",
        "cases: [{name: nothing}]",
        "cases: [{random: 0}]",
        "cases: [{random: 10001}]",
        "cases: [{random: 1, step: 2}]",
        "cases: [{random: {size: max}}]",
        "cases: [{random: 1, shape: round}]",
        "cases: [{random: 1, name: a b}]",
        "cases: [{random: 1, bounds: {a: {step: 2}}}]",
        "cases: [{input: 1 2, size: max}]",
        "cases: [{edges: all, shape: max}]",
        "groups: [{cases: [edges]}]",
        "groups: {a b: [edges]}",
        "groups: {all: {weight: 2}}",
        "groups: {all: {max_score: -1}}",
        "groups: {all: {score_aggregation: max}}"}},
      {"overrides",
       {"student: ada", "- {excused: true}", "- {student: ada}", "- {student: ada, excused: }",
        "- {student: ada, excused: true, bonus: 5}", "- {student: ada, score: 5}",
        "- {student: ada, score: -1, reason: none}", "- {student: ada, excused: partly}"}},
      {"cache-settings", {"cap: 5", "cap: 5MiB\nversion: 2"}}};
  std::vector<SchemaCase> cases;
  for (const auto& [schema, texts] : wrong) {
    for (const std::string& text : texts) cases.push_back({schema, text});
  }
  const std::vector<std::string> objections = schema_objections(cases);
  for (size_t index = 0; index < cases.size(); ++index) {
    EXPECT_NE(objections[index], "") << cases[index].text;
    refusal(cases[index]);
  }
}

TEST_F(YamlSchemas, HaveTheKeysThatJudgeHas) {
  const std::string problem = "course#/definitions/problem";
  const std::string assignment = "course#/definitions/assignment";
  const std::string week = "problems: [sum]\nassignments:\n  week: ";
  expect_same_keys("course", "course#", {"zzzzzz: 1"});
  expect_same_keys("course", "course#/properties/limits", {"limits: {zzzzzz: 1}"});
  expect_same_keys("course", "languages#/definitions/language", {"languages: {c: {zzzzzz: 1}}"});
  expect_same_keys("course", "frameworks#/definitions/framework",
                   {"frameworks: {pytest: {zzzzzz: 1}}"});
  expect_same_keys("course", "frameworks#/definitions/library",
                   {"frameworks: {pytest: {extras: [zzzzzz: 1]}}"});
  expect_same_keys("unit-tests", "unit-tests#", {"zzzzzz: 1"});
  expect_same_keys("course", problem, {"problems: {sum: {zzzzzz: 1}}"});
  expect_same_keys("course", problem + "/properties/limits",
                   {"problems: {a: {limits: {zzzzzz: 1}}}"});
  expect_same_keys("course", problem + "/properties/files",
                   {"problems: {a: {files: {zzzzzz: 1}}}"});
  expect_same_keys("course", assignment, {week + "{zzzzzz: 1}"});
  expect_same_keys("course", assignment + "/properties/late",
                   {week + "{problems: sum, due: 2026-10-31, timezone: UTC, late: {zzzzzz: 1}}"});
  expect_same_keys("overrides", "overrides#/items", {"- zzzzzz: 1"});
  expect_same_keys("cache-settings", "cache-settings#", {"zzzzzz: 1"});

  expect_same_keys("input", "input#", {"zzzzzz: 1"});
  std::vector<std::string> fields;
  for (const std::string kind :
       {"int: 1, count: 1", "word: a", "char: a", "one_of: [a]", "string: a", "pattern: a",
        "brackets: ab", "permutation: 1", "grid: a", "tree: 1", "graph: 1", "repeat: 1"}) {
    fields.push_back("input: [{x: {" + kind + ", zzzzzz: 1}}]");
  }
  expect_same_keys("input", "input#/definitions/options", fields);

  expect_same_keys("recipe", "recipe#", {"zzzzzz: 1"});
  expect_same_keys("recipe", "recipe#/definitions/group", {"groups: {all: {zzzzzz: 1}}"});
  std::vector<std::string> entries;
  for (const std::string kind : {"edges", "random", "input", "generator"}) {
    entries.push_back("cases: [{" + kind + ": 1, zzzzzz: 1}]");
  }
  expect_same_keys("recipe", "recipe#/definitions/entry", entries);
}

}  // namespace
}  // namespace judge::test
