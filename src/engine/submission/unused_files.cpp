#include "engine/submission/unused_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/submission/own_main.hpp"
#include "language/declarations.hpp"
#include "language/outline.hpp"
#include "language/python.hpp"

namespace judge::engine {
namespace {

using language::Declaration;

std::string module_name(const File& file) { return fs::path(file.name).stem(); }

std::vector<File> students_code(const Sources& sources) {
  std::vector<File> code = sources.files;
  std::erase_if(code, [&](const File& file) {
    return !holds_code(sources, file) || contains(sources.included, file.name) ||
           language::outline_of(file).is_unit_test;
  });
  return code;
}

/// The classes and functions that have their bodies in the file, and whose names are among `words`.
std::vector<Declaration> definitions_named(const File& file, const std::set<std::string>& words) {
  const bool is_python = language::syntax_of(file.name) == language::Syntax::python;
  std::vector<Declaration> found =
      is_python ? language::python_declarations(file) : language::declarations_in({file});
  std::erase_if(found, [&](const Declaration& each) {
    const bool is_code =
        each.kind == Declaration::Kind::function || each.kind == Declaration::Kind::type;
    return !is_code || each.defined_in.empty() || each.name == "main" || !words.contains(each.name);
  });
  return found;
}

void doubt_file(Sources& sources, std::string reason) {
  sources.doubts.push_back(
      {.cause = unclear_program,
       .reason = std::move(reason),
       .remedy = "Try the other version with judge run, under the name that the problem asks for.",
       .override_keys = manual_score});
}

}  // namespace

std::vector<File> files_not_named_by(std::vector<File> users, std::vector<File> files) {
  while (!users.empty()) {
    const std::set<std::string> words = words_in_code(std::exchange(users, {}));
    std::erase_if(files, [&](const File& file) {
      if (!words.contains(module_name(file))) return false;
      users.push_back(file);
      return true;
    });
  }
  return files;
}

void doubt_other_versions(Sources& sources, std::vector<File> callers) {
  const std::vector<File> own = students_code(sources);
  if (own.size() < 2) return;
  std::erase_if(callers, [&](const File& file) { return !holds_code(sources, file); });
  const std::set<std::string> called = words_in_code(callers);
  std::vector<File> users = std::move(callers);
  // In C and C++, every source is linked, whether or not another file names it.
  for (const File& file : own) {
    if (has_headers(sources.language) && contains(sources.compiled, file.name))
      users.push_back(file);
  }
  const std::vector<File> unnamed = files_not_named_by(users, own);
  // A mere copy of a file that is used cannot change the mark.
  std::set<std::string_view> used_texts;
  for (const File& file : own) {
    if (std::ranges::count(unnamed, file.name, &File::name) == 0 ||
        std::ranges::count(users, file.name, &File::name) > 0)
      used_texts.insert(file.content);
  }

  std::map<std::tuple<std::string, std::string, std::vector<std::string>>, const File*> definers;
  for (const File& file : own) {
    for (const Declaration& each : definitions_named(file, called)) {
      if (!used_texts.contains(file.content)) {
        return doubt_file(sources,
                          fmt::format("{} defines {}, but was not used", printable_line(file.name),
                                      printable_line(each.name, 60)));
      }
      const File& first =
          *definers.try_emplace({each.scope, each.name, each.parameters}, &file).first->second;
      // The problem may ask for two modules that each have a function of one name.
      const bool are_both_asked_for = module_name(first) != module_name(file) &&
                                      called.contains(module_name(first)) &&
                                      called.contains(module_name(file));
      if (first.content == file.content || are_both_asked_for) continue;
      return doubt_file(sources,
                        fmt::format("defines {} in both {} and {}", printable_line(each.name, 60),
                                    printable_line(first.name), printable_line(file.name)));
    }
  }
}

}  // namespace judge::engine
