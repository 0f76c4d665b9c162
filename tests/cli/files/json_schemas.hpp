#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

/// A text, and the schema that it is held against: "course" for schemas/course.schema.json.
struct SchemaCase {
  std::string schema;
  /// YAML, or JSON if it starts with a brace and a quotation mark.
  std::string text;
};

/// `closed` also refuses the keys of a document that its schema does not describe.
enum class SchemaKeys { as_published, closed };

inline void close_objects(Json& schema) {
  if (schema.contains("type") && schema.contains("properties")) {
    schema.emplace("additionalProperties", false);
  }
  if (!schema.is_structured()) return;
  for (Json& part : schema) close_objects(part);
}

/// What python3-jsonschema has against each case: nothing for a valid one. It is slow to start, so
/// it takes them all at once.
inline std::vector<std::string> schema_objections(const std::vector<SchemaCase>& cases,
                                                  SchemaKeys keys = SchemaKeys::as_published) {
  // Editors read a date or a number in a key as text, and so does the trip through JSON.
  constexpr const char* validate = R"(
import json, pathlib, jsonschema, yaml
for name, text in json.load(open("cases")):
    path = pathlib.Path(name + ".schema.json").resolve()
    schema = json.loads(path.read_text())
    if text.lstrip("{ \n")[:1] != '"': text = json.dumps(yaml.safe_load(text), default=str)
    check = jsonschema.Draft7Validator(schema, resolver=jsonschema.RefResolver(path.as_uri(), schema))
    print(*(f"{list(e.path)}: {e.message}"[:400] for e in check.iter_errors(json.loads(text))))
)";
  const Scratch scratch;
  for (const fs::directory_entry& entry : list_folder(source_folder() / "schemas")) {
    Json schema = Json::parse(read_file(entry.path()));
    if (keys == SchemaKeys::closed) close_objects(schema);
    scratch.write(entry.path().filename(), schema.dump());
  }
  Json pairs = Json::array();
  for (const SchemaCase& each : cases) pairs.push_back(Json::array({each.schema, each.text}));
  scratch.write("cases", pairs.dump());
  // Debian's packages are for its own Python, which may not be the first on PATH.
  const CommandResult run =
      run_command(scratch.path(), {"/usr/bin/python3", "-I", "-Xutf8", "-c", validate});
  EXPECT_EQ(run.status, 0) << run;
  std::vector<std::string> objections = split_lines(run.output);
  objections.resize(cases.size(), "the validator gave no answer");
  return objections;
}

inline void expect_schemas_accept(const std::vector<SchemaCase>& cases, SchemaKeys keys) {
  const std::vector<std::string> objections = schema_objections(cases, keys);
  for (size_t index = 0; index < cases.size(); ++index) {
    EXPECT_EQ(objections[index], "") << cases[index].schema << ":\n" << cases[index].text;
  }
}

/// The schema that docs/json.md gives for what a command printed under --json.
inline std::string schema_of_document(const std::vector<std::string>& args, const Json& document) {
  std::string schema = args.front();
  if (schema == "new") schema = "init";
  if (schema == "grade" || schema == "merge") schema = "results";
  if (contains(args, "--shard")) schema = "grade-shard";
  if (contains(args, "--dry-run")) schema = "grade-dry-run";
  return document.contains("error") ? "error" : schema;
}

inline SchemaCase printed_document(const std::vector<std::string>& args, const CommandResult& run) {
  return {schema_of_document(args, run.json()), run.output};
}

/// The schema of each of our YAML files, by the file's name.
inline std::map<std::string, std::string> schemas_of_yaml_files() {
  return {{"judge.yaml", "course"},        {"input.yaml", "input"},
          {"tests.yaml", "recipe"},        {"overrides.yaml", "overrides"},
          {"languages.yaml", "languages"}, {"judge-cache.yaml", "cache-settings"},
          {"hints.yaml", "hints"},         {"frameworks.yaml", "frameworks"},
          {"settings.yaml", "unit-tests"}};
}

/// The examples of a Markdown page that are marked as being in this language.
inline std::vector<std::string> fenced_blocks(const std::string& page,
                                              const std::string& language) {
  const std::string fence = "\n```" + language + "\n";
  std::vector<std::string> blocks;
  for (size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

}  // namespace judge::test
