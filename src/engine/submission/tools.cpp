#include "engine/submission/tools.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "checker/header.hpp"

namespace judge::engine {
namespace {

bool any_file_holds(const std::vector<File>& files, const std::string& text) {
  return std::ranges::any_of(files, [&](const File& file) { return contains(file.content, text); });
}

bool has_file_named(const std::vector<File>& files, const fs::path& name) {
  return std::ranges::any_of(
      files, [&](const File& file) { return fs::path(file.name).filename() == name; });
}

/// Empty unless the program has a script, or is one .sh file of no known language.
std::optional<Sources> prepare_scripted(const Submission& program, const Language& scripts,
                                        const std::vector<Language>& languages) {
  const auto is_script = [](const File& file) {
    return file.name == "build" || file.name == "run";
  };
  const bool is_lone_script =
      program.files.size() == 1 && program.files.front().name.ends_with(".sh") &&
      language::language_of_file(languages, program.files.front().name) == nullptr;
  if (!is_lone_script && std::ranges::none_of(program.files, is_script)) return std::nullopt;
  Sources sources{.language = &scripts, .files = program.files};
  if (is_lone_script) sources.files.front().name = "run";
  for (File& file : sources.files) {
    // A shell takes a carriage return for part of a word.
    if (is_script(file)) file.content = decode_data(std::move(file.content)).text;
  }
  return sources;
}

}  // namespace

Language script_language(const std::vector<Language>& languages) {
  Language scripts{.id = std::string(script_language_id), .name = "The shell", .may_fork = true};
  // Symbolic links cannot be taken out of the sandbox, so their targets are copied.
  scripts.compile = {"sh", "-c", R"(
if [ -f build ]; then ./build || { echo "the build script exited with status $?"; exit 1; }; fi
[ -f run ] || { echo "error: the build script made no file named run"; exit 1; }
cp -RL ./* {out}/)"};
  // A script may look for its files beside itself or in the working folder, so it is copied into
  // the working folder and run there.
  scripts.run = {"sh", "-c", R"(cp -Rn {program}/* . 2>/dev/null; exec ./run "$@")", "run"};
  for (const char* id : {"cpp", "python3"}) {
    const Language* language = language::find_language(languages, id);
    if (language == nullptr) continue;
    append(scripts.folders, language->folders);
    append(scripts.environment, language->environment);
  }
  return scripts;
}

Sources prepare_tool(Submission tool, const package::ProgramSource& source, const Problem& problem,
                     const std::vector<Language>& languages, const Language& scripts) {
  const std::string header = "judge_checker.hpp";
  if (any_file_holds(tool.files, header) && !has_file_named(tool.files, header)) {
    tool.files.push_back({header, std::string(checker::checker_header())});
  }
  if (auto scripted = prepare_scripted(tool, scripts, languages)) return std::move(*scripted);
  Sources alone = prepare_sources(tool, languages, problem.id, problem.encoding);
  if (!alone.refusal.empty()) return alone;
  std::vector<std::string> added;
  // One resource may mention another. An import or a unit is named without its extension.
  for (size_t before = 0; std::exchange(before, tool.files.size()) != tool.files.size();) {
    for (const fs::path& resource : source.resources) {
      const std::string name = resource.filename();
      if (has_file_named(tool.files, name) || !any_file_holds(tool.files, resource.stem()))
        continue;
      tool.files.push_back({name, read_file(resource)});
      added.push_back(name);
    }
  }
  if (added.empty()) return alone;
  tool.language = alone.language->id;
  if (tool.entry_point.empty()) tool.entry_point = alone.main;
  Sources sources = prepare_sources(tool, languages, problem.id, problem.encoding);
  if (!sources.language->java_classes) {
    // The tool includes or imports them by itself.
    std::erase_if(sources.compiled, [&](const std::string& name) { return contains(added, name); });
  }
  return sources;
}

bool lacks_testlib(const Sources& sources) {
  return !has_file_named(sources.files, "testlib.h") &&
         (any_file_holds(sources.files, "\"testlib.h\"") ||
          any_file_holds(sources.files, "<testlib.h>"));
}

}  // namespace judge::engine
