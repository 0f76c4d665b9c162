#include "engine/submission/included.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/unit/fitting.hpp"
#include "language/outline.hpp"
#include "package/variants.hpp"

namespace judge::engine {
namespace {

language::Outline outline_of_file(const File& file) {
  return language::outline_of(file.content, language::syntax_of(file.name));
}

void overlay(std::vector<File>& files, const File& file) {
  std::erase_if(files, [&](const File& old) { return names_clash(old.name, file.name); });
  files.push_back(file);
}

/// The files for all languages, and over them those for this one. PyPy gets Python's.
std::vector<File> included_for(const Sources& sources, const std::vector<Language>& languages,
                               const Problem& problem) {
  std::string folder = sources.language->id;
  for (const Language& other : languages) {
    const bool is_alike = contains(other.extensions, fs::path(sources.main).extension().string());
    if (is_alike && !problem.included.contains(folder)) folder = other.id;
  }
  // Where the problem names python3numpy, that is the language which a .py file is in.
  for (const std::string& code : problem.languages) {
    const Language* plain = language::find_language(languages, package::plain_language(code));
    if (plain == nullptr || !problem.included.contains(code) ||
        !contains(plain->extensions, fs::path(sources.main).extension().string())) {
      continue;
    }
    if (!contains(problem.languages, folder) || !problem.included.contains(folder)) folder = code;
  }
  std::vector<File> files;
  for (const std::string& name : {std::string("default"), folder}) {
    if (!problem.included.contains(name)) continue;
    for (const File& file : problem.included.at(name)) overlay(files, file);
  }
  for (File& file : files) {
    const bool is_source =
        compiles(*sources.language, file.name) || language::is_header_file(file.name);
    if (is_source && !is_utf8(file.content)) {
      file.content = to_utf8(file.content, problem.encoding).value_or(file.content);
    }
  }
  return files;
}

/// The included source that starts the program, or null.
const File* find_driver(const std::vector<File>& included, const Language& language) {
  const File* driver = nullptr;
  for (const File& file : included) {
    if (!compiles(language, file.name)) continue;
    const std::string name = to_lower(fs::path(file.name).replace_extension().native());
    if (name == "__main__") return &file;
    if (name == "main" || (driver == nullptr && outline_of_file(file).defines_main)) driver = &file;
  }
  return driver;
}

/// The file that the driver includes or imports under this stem, or nothing.
std::string wanted_by(const File& driver, const std::string& stem, const Sources& sources) {
  const language::Outline outline = outline_of_file(driver);
  const std::vector<std::string>& extensions = sources.language->extensions;
  for (const std::string& extension : extensions) {
    if (outline.includes.contains(stem + extension)) return stem + extension;
  }
  if (!outline.modules.contains(stem) || extensions.empty()) return {};
  for (const std::string& extension : extensions) {
    if (contains(driver.content, ("/" + stem).append(extension))) return stem + extension;
  }
  return stem + extensions.front();
}

/// A driver that imports the solution needs it under one name, whatever its author called it.
void name_for_driver(Sources& sources, const std::vector<File>& included, const File& driver,
                     const std::string& problem_id) {
  if (sources.language->java_classes) return;
  // The file's own name comes late, since it may also be that of a library which the driver uses.
  for (const std::string& stem : {std::string("solution"), std::string("submission"),
                                  fs::path(sources.main).stem().string(), problem_id}) {
    const std::string name = wanted_by(driver, stem, sources);
    const auto clashes = [&](const File& file) { return names_clash(file.name, name); };
    if (name.empty() || std::ranges::any_of(included, clashes)) continue;
    const auto is_package = [&](const File& file) { return file.name.starts_with(stem + "/"); };
    const bool has_others = sources.compiled.size() > 1;
    if (std::ranges::any_of(sources.files, clashes) ||
        (has_others && std::ranges::any_of(sources.files, is_package))) {
      return;
    }
    const auto has_stem = [&](const std::string& own) { return fs::path(own).stem() == stem; };
    const auto named = std::ranges::find_if(sources.compiled, has_stem);
    const std::string old = named != sources.compiled.end() ? *named : sources.main;
    if (has_others && !has_stem(old)) {
      sources.notes.push_back(fmt::format("{} was taken for {}, which the problem's code uses.",
                                          printable_line(old), name));
      sources.doubts.push_back(
          {.cause = "It is not clear which file is the program",
           .reason = fmt::format("{} was taken for {}, but another file may have been meant",
                                 printable_line(old), name),
           .remedy = "Try the other file with judge run.",
           .override_keys = manual_score});
    }
    std::ranges::find(sources.files, old, &File::name)->name = name;
    std::ranges::replace(sources.compiled, old, name);
    const auto earlier = sources.handed_in_as.extract(old);
    sources.handed_in_as[name] = earlier ? earlier.mapped() : old;
    sources.main = name;
    return;
  }
}

/// A source that another includes as text must not be compiled by itself as well.
void leave_out_textual(Sources& sources) {
  std::erase_if(sources.compiled, [&](const std::string& name) {
    return name != sources.main && std::ranges::any_of(sources.files, [&](const File& file) {
             const bool is_across =
                 contains(sources.included, name) || contains(sources.included, file.name);
             return is_across && outline_of_file(file).includes.contains(fs::path(name).filename());
           });
  });
}

Sources prepare_with_included(const Submission& submission, const std::vector<Language>& languages,
                              const Problem& problem) {
  if (problem.unit_tests) return fit_to_unit_tests(submission, languages, problem);
  Sources sources = prepare_sources(submission, languages, problem.id, problem.encoding);
  if (!sources.refusal.empty() || problem.included.empty()) return sources;
  const std::vector<File> included = included_for(sources, languages, problem);
  const File* driver = find_driver(included, *sources.language);
  if (driver != nullptr && submission.entry_point.empty()) {
    // With an entry point stated, there are no notes or doubts about which file starts the program.
    Submission settled = submission;
    settled.entry_point = sources.main;
    sources = prepare_sources(settled, languages, problem.id, problem.encoding);
    name_for_driver(sources, included, *driver, problem.id);
    sources.own_main = std::exchange(sources.main, driver->name);
  }
  add_included(sources, included);
  leave_out_textual(sources);
  return sources;
}

}  // namespace

void add_included(Sources& sources, const std::vector<File>& included) {
  const Language& language = *sources.language;
  for (const File& file : included) {
    const auto own = std::ranges::find(sources.files, file.name, &File::name);
    if (own != sources.files.end() && own->content != file.content) {
      sources.notes.push_back(fmt::format("{} was replaced by the problem's own file of that name.",
                                          printable_line(file.name)));
    }
    sources.included.push_back(file.name);
    if (!compiles(language, file.name)) overlay(sources.data, file);
    if (language.id == language::binary_language) continue;
    overlay(sources.files, file);
    if (compiles(language, file.name) && !contains(sources.compiled, file.name)) {
      sources.compiled.push_back(file.name);
    }
  }
}

Submission read_package_program(const Problem& problem, const package::ProgramSource& source) {
  Submission program = read_submission(source.path, Links::follow);
  for (File& file : program.files)
    file.content = package::with_constants(file.content, problem.constants);
  program.language = source.language;
  program.entry_point = source.entry_point;
  return program;
}

Sources prepare_solution(const Submission& submission, const std::vector<Language>& languages,
                         const Problem& problem) {
  if (submission.path.empty() || !is_within(submission.path, problem.folder / "submissions")) {
    return prepare_with_included(submission, languages, problem);
  }
  Submission filed = submission;
  for (const package::FiledSolution& solution : problem.solutions) {
    if (solution.source.path != submission.path) continue;
    if (filed.language.empty()) filed.language = solution.source.language;
    if (filed.entry_point.empty()) filed.entry_point = solution.source.entry_point;
  }
  for (File& file : filed.files)
    file.content = package::with_constants(file.content, problem.constants);
  return prepare_with_included(filed, languages, problem);
}

}  // namespace judge::engine
