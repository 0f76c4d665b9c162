// Every flag, and every key of a JSON Schema, has a frozen example. tests/serve/frozen_test.cpp
// checks the same for the routes.

#include <fmt/core.h>

#include <map>
#include <regex>
#include <set>

#include "base/yaml/yaml.hpp"
#include "tests/cli/files/frozen.hpp"

namespace judge::test {
namespace {

constexpr const char* how_to_freeze = "tests/fixtures/frozen/README.md says where to add examples.";

std::vector<fs::path> frozen_files() {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(frozen_folder(1).parent_path())) {
    files.push_back(entry.path());
  }
  return files;
}

/// Each has `judge`, which is a whole command line, and perhaps `prints`.
std::vector<Json> frozen_commands() {
  std::vector<Json> commands;
  for (const fs::path& file : frozen_files()) {
    if (file.filename() == "routes.json") commands.push_back(Json::parse(read_file(file)));
    if (file.filename() != "commands.json") continue;
    const Json list = Json::parse(read_file(file));
    for (Json command : list["commands"]) {
      command["judge"] =
          command["judge"].get<std::string>() + " " + list["every_command"].get<std::string>();
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

Json as_json(const Yaml& yaml) {
  if (!yaml) return {};
  if (yaml.is_scalar()) return yaml.text();
  if (yaml.is_list()) return transformed(yaml.items(), as_json);
  Json map = Json::object();
  for (const auto& [key, value] : yaml.entries()) map[key.text()] = as_json(value);
  return map;
}

/// The keys and the listed values that the schemas describe, and that no example has had so far.
/// Each is named by its place, such as "course.schema.json#/properties/title".
class UnusedKeys {
 public:
  UnusedKeys() {
    for (const fs::directory_entry& entry : list_folder(source_folder() / "schemas")) {
      const std::string name = entry.path().filename();
      schemas_[name] = Json::parse(read_file(entry.path()));
      collect(name + "#", schemas_[name]);
    }
  }

  void use(const std::string& schema, const Json& example) {
    strike_off(schema + ".schema.json#", example);
  }

  const std::set<std::string>& places() const { return places_; }

 private:
  void collect(const std::string& place, const Json& part) {
    if (!part.is_structured() || place.ends_with("/if") || place.ends_with("/not")) return;
    for (const auto& [key, inner] : part.items()) {
      const std::string inner_place = fmt::format("{}/{}", place, key);
      // A key that repeats one of another schema needs no second example.
      const bool is_repeated =
          inner.contains("$ref") && contains(inner["$ref"].dump(), "#/properties/" + key);
      if (place.ends_with("/properties") && !is_repeated) places_.insert(inner_place);
      // A value that judge prints, such as the status "queued", cannot always be had at will.
      const bool is_printed = contains(place, "/verdict/") || place.starts_with("submission.");
      if (place.ends_with("/enum") && inner.is_string() && !is_printed) {
        places_.insert(place + "=" + inner.get<std::string>());
      }
      collect(inner_place, inner);
    }
  }

  void strike_off(const std::string& place, const Json& example) {
    const size_t hash = place.find('#');
    const Json& schema = schemas_.at(place.substr(0, hash));
    const Json::json_pointer pointer(place.substr(hash + 1));
    if (!schema.contains(pointer) || !schema[pointer].is_object()) return;
    const Json& part = schema[pointer];
    places_.erase(place);
    if (example.is_string()) places_.erase(place + "/enum=" + example.get<std::string>());
    if (part.contains("$ref")) {
      const std::string target = part["$ref"];
      const std::string file = target.starts_with('#') ? place.substr(0, hash) : "";
      strike_off(file + target + (contains(target, '#') ? "" : "#"), example);
    }
    for (const char* choice : {"anyOf", "oneOf", "allOf"}) {
      for (size_t at = 0; at < part.value(choice, Json::array()).size(); ++at) {
        strike_off(place + "/" + choice + "/" + std::to_string(at), example);
      }
    }
    for (const char* branch : {"/then", "/else"}) strike_off(place + branch, example);
    if (!example.is_structured()) return;
    for (const auto& [key, value] : example.items()) {
      const bool is_named = part.contains("properties") && part["properties"].contains(key);
      const std::string step = is_named ? "/properties/" + key : "/additionalProperties";
      strike_off(place + (example.is_array() ? "/items" : step), value);
    }
  }

  std::map<std::string, Json> schemas_;
  std::set<std::string> places_;
};

TEST(FrozenExamples, HaveEveryKeyOfEverySchema) {
  UnusedKeys unused;
  EXPECT_TRUE(unused.places().contains("course.schema.json#/properties/title"));
  const std::map<std::string, std::string> schema_of = schemas_of_yaml_files();
  for (const fs::path& file : frozen_files()) {
    const auto schema = schema_of.find(file.filename());
    if (schema != schema_of.end()) unused.use(schema->second, as_json(Yaml::load(file)));
  }
  for (const Json& command : frozen_commands()) {
    const Json prints = command.value("prints", Json::object());
    unused.use(schema_of_document(split_words(command["judge"].get<std::string>()), prints),
               prints);
    unused.use("gradescope", command.value("gradescope_results", Json::object()));
    for (const Json& request : command.value("requests", Json::array())) {
      unused.use("submission", request.value("prints", Json::object()));
    }
  }
  EXPECT_EQ(join({unused.places().begin(), unused.places().end()}, "\n"), "") << how_to_freeze;
}

TEST(FrozenExamples, HaveEveryCommandAndFlag) {
  const Scratch scratch;
  const auto listed = [&](const std::string& command, const char* pattern) {
    const std::string help = run_judge(scratch, split_words(command + " --help")).output;
    const std::regex item(pattern);
    return std::set<std::string>(std::sregex_token_iterator(help.begin(), help.end(), item, 1),
                                 std::sregex_token_iterator());
  };
  std::map<std::string, std::set<std::string>> used;
  for (const Json& command : frozen_commands()) {
    const auto words = split_words(replace_all(command["judge"].get<std::string>(), "=", " "));
    for (const std::string& name : {words.front(), std::string("any")}) {
      used[name].insert(words.begin(), words.end());
    }
  }
  constexpr const char* flag = R"(\n  (?:-\w,)?(--[\w-]+))";
  // The command `init` has only the flags that every command takes.
  const std::set<std::string> common = listed("init", flag);
  std::set<std::string> commands = listed("", R"(\n  ([a-z]+)  )");
  commands.erase("help");
  EXPECT_THAT(commands, testing::IsSupersetOf({"grade", "serve"}));
  EXPECT_THAT(common, testing::IsSupersetOf({"--jobs", "--json"}));
  for (const std::string& command : commands) {
    EXPECT_TRUE(used.contains(command)) << command << ": " << how_to_freeze;
    for (const std::string& name : listed(command, flag)) {
      EXPECT_TRUE(name == "--help" || used[common.contains(name) ? "any" : command].contains(name))
          << command << " " << name << ": " << how_to_freeze;
    }
  }
}

}  // namespace
}  // namespace judge::test
