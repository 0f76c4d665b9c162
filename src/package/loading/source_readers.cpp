// Decides whether a checker gets the source of the solution. Few want it. Giving it to all would
// cost one checker run for each student and test, where otherwise equal outputs share a run.
//
// A program can find a file only by its name, by listing the folder or through another program, and
// each way leaves a sign in its text. Seeing a sign where there is none costs only time.

#include <algorithm>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

/// The text of all the tool's files. #include lines are left out, because the names of headers
/// would look like names of submitted files.
std::string text_of_tool(PackageTree& tree, const ProgramSource& tool) {
  std::vector<fs::path> files =
      folder_exists(tool.path) ? tree.files_in(tool.path) : std::vector{tool.path};
  append(files, tool.resources);
  std::string text;
  for (const fs::path& file : files) {
    if (file.filename() == "testlib.h" || file.filename() == "judge_checker.hpp") continue;
    for (const std::string& line : split_lines(read_file(file))) {
      if (!trim(line).starts_with("#include")) text += line + "\n";
    }
  }
  return text;
}

std::vector<std::string> signs_of_icpc_reader(const std::vector<Language>& languages,
                                              const Problem& problem) {
  std::vector<std::string> signs = split_words(
      "listdir scandir iterdir glob( glob. walk( Walk( opendir readdir ReadDir read_dir ftw( "
      "directory_iterator DirectoryStream listFiles .list( FindFirst system( popen Popen "
      "subprocess ProcessBuilder child_process os/exec Command:: #!/bin/sh /bash \177ELF");
  const auto add_quoted = [&](const std::string& ending) {
    signs.insert(signs.end(), {ending + '"', ending + '\''});
  };
  for (const Language& language : languages) std::ranges::for_each(language.extensions, add_quoted);
  // A name may be put together from its stem and an extension.
  for (const char* stem : {"main.", "Main.", "solution.", "submission."}) {
    signs.insert(signs.end(), {std::string("\"") + stem, std::string("'") + stem});
  }
  for (const auto& [language, files] : problem.included) {
    for (const File& file : files) signs.push_back(fs::path(file.name).filename());
  }
  return signs;
}

}  // namespace

bool may_look_for_source(PackageTree& tree, const std::vector<Language>& languages,
                         const Problem& problem) {
  const std::optional<ProgramSource>& tool = problem.checker ? problem.checker : problem.interactor;
  if (!tool || !problem.further_checkers.empty()) return false;
  std::vector<std::string> signs;
  if (problem.format == Format::icpc_2025 || problem.format == Format::icpc_draft) {
    if (problem.checker_sees_files || file_exists(tool->path / "run") ||
        file_exists(tool->path / "build")) {
      return true;
    }
    signs = signs_of_icpc_reader(languages, problem);
  } else if (problem.format == Format::hydro && problem.checker) {
    if (tool->protocol == Protocol::testlib) signs = {"user_code"};
    if (tool->protocol == Protocol::syzoj) signs = {"code"};
  }
  if (signs.empty()) return false;
  const std::string text = text_of_tool(tree, *tool);
  return std::ranges::any_of(signs, [&](const std::string& sign) { return contains(text, sign); });
}

}  // namespace judge::package
