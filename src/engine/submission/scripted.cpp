#include "engine/submission/scripted.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace judge::engine {

Language script_language(const std::vector<Language>& languages) {
  Language scripts{.id = std::string(script_language_id), .name = "The shell", .may_fork = true};
  // Links do not leave the sandbox, so what they lead to is copied.
  scripts.compile = {"sh", "-c", R"(
if [ -f build ]; then ./build || { echo "the build script exited with status $?"; exit 1; }; fi
[ -f run ] || { echo "error: the build script made no file named run"; exit 1; }
cp -RL ./* {out}/)"};
  // A script may look for its files beside itself or in the working folder, so the two are one.
  scripts.run = {"sh", "-c", R"(cp -Rn {program}/* . 2>/dev/null; exec ./run "$@")", "run"};
  for (const char* id : {"cpp", "python3"}) {
    const Language* language = language::find_language(languages, id);
    if (language == nullptr) continue;
    scripts.folders.insert(scripts.folders.end(), language->folders.begin(),
                           language->folders.end());
    scripts.environment.insert(scripts.environment.end(), language->environment.begin(),
                               language->environment.end());
  }
  return scripts;
}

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

}  // namespace judge::engine
