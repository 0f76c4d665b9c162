#include "engine/submission/included.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/submission/entry_point.hpp"
#include "engine/submission/own_main.hpp"
#include "engine/submission/unused_files.hpp"
#include "engine/unit/fitting.hpp"
#include "language/declarations.hpp"
#include "language/outline.hpp"
#include "package/variants.hpp"

namespace judge::engine {
namespace {

std::string plain_stem(const std::string& name) { return to_lower(fs::path(name).stem().native()); }

std::string file_name_of(const File& file) { return fs::path(file.name).filename(); }

/// The files for all languages, and over them those for this one. PyPy gets Python's.
std::vector<File> included_for(const Sources& sources, const std::vector<Language>& languages,
                               const Problem& problem) {
  std::string folder = sources.language->id;
  for (const Language& other : languages) {
    const bool is_alike = contains(other.extensions, fs::path(sources.main).extension().string());
    if (is_alike && !problem.included.contains(folder)) folder = other.id;
  }
  // If the problem names a variant such as python3numpy, a .py file gets that variant's files.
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
    for (const File& file : problem.included.at(name)) put_over(files, file);
  }
  for (File& file : files) {
    if (holds_code(sources, file) && !is_utf8(file.content)) {
      file.content = to_utf8(file.content, problem.encoding).value_or(file.content);
    }
  }
  return files;
}

/// The included source that starts the program, or null.
const File* find_driver(const std::vector<File>& included, const Language& language) {
  const File* driver = nullptr;
  for (const File& file : included) {
    if (!compiles(language, file.name) || !package::is_driver(file)) continue;
    const std::string name = to_lower(fs::path(file.name).replace_extension().native());
    if (name == "__main__") return &file;
    if (name == "main" || driver == nullptr) driver = &file;
  }
  return driver;
}

/// The file that the driver includes or imports under this stem, or nothing.
std::string wanted_by(const File& driver, const std::string& stem, const Sources& sources) {
  const language::Outline outline = language::outline_of(driver);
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

/// Renames the solution's file to the name under which the driver imports or includes it.
void name_for_driver(Sources& sources, const std::vector<File>& included, const File& driver,
                     const std::string& problem_id) {
  if (sources.language->java_classes) return;
  // The file's own name is tried late, since the driver may use a library of the same name.
  for (const std::string& stem : {std::string("solution"), std::string("submission"),
                                  fs::path(sources.main).stem().string(), problem_id}) {
    const std::string name = wanted_by(driver, stem, sources);
    const auto clashes = [&](const File& file) { return names_clash(file.name, name); };
    if (name.empty() || std::ranges::any_of(included, clashes)) continue;
    const auto is_package = [&](const File& file) { return file.name.starts_with(stem + "/"); };
    const bool has_others = sources.compiled.size() > 1;
    if (contains(sources.compiled, name)) sources.main = name;
    if (std::ranges::any_of(sources.files, clashes) ||
        (has_others && std::ranges::any_of(sources.files, is_package))) {
      return;
    }
    const auto has_stem = [&](const std::string& own) { return fs::path(own).stem() == stem; };
    auto named = std::ranges::find_if(sources.compiled, has_stem);
    if (named == sources.compiled.end()) {
      named = std::ranges::find(sources.compiled, to_lower(problem_id), plain_stem);
    }
    const std::string old = named != sources.compiled.end() ? *named : sources.main;
    if (has_others && !has_stem(old)) {
      sources.notes.push_back(fmt::format("{} was taken for {}, which the problem's code uses.",
                                          printable_line(old), name));
      sources.doubts.push_back(
          {.cause = unclear_program,
           .reason = fmt::format("{} was taken for {}, but another file may have been meant",
                                 printable_line(old), name),
           .remedy = "Try the other file with judge run.",
           .override_keys = manual_score});
    }
    rename_source(sources, old, name);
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
             return is_across &&
                    language::outline_of(file).includes.contains(fs::path(name).filename());
           });
  });
}

/// Makes the student's header available under the name that the driver includes. The two may
/// differ: a student may call it Stack.hpp, and a download may name it after the student.
void offer_wanted_headers(Sources& sources, const std::vector<File>& included, const File& driver,
                          const std::string& problem_id) {
  const std::set<std::string> wanted = language::outline_of(driver).includes;
  std::vector<std::string> spare;
  for (const File& file : sources.files) {
    if (language::is_header_file(file.name) && !wanted.contains(file_name_of(file)) &&
        std::ranges::count(included, file_name_of(file), file_name_of) == 0) {
      spare.push_back(file.name);
    }
  }
  for (const std::string& name : wanted) {
    if (!language::is_header_file(name) || std::ranges::count(included, name, file_name_of) > 0 ||
        std::ranges::count(sources.files, name, file_name_of) > 0) {
      continue;
    }
    auto meant = std::ranges::find(spare, plain_stem(name), plain_stem);
    // Under any other name, the driver may mean a header of the system's.
    if (spare.size() == 1 && is_named_as_main(name, problem_id)) meant = spare.begin();
    if (meant == spare.end()) continue;
    sources.notes.push_back(fmt::format("{} was taken for {}, which the problem's code uses.",
                                        printable_line(*meant), printable_line(name)));
    // The student's other files still include it by its own name.
    sources.files.push_back({name, fmt::format("#include \"{}\"\n", *meant)});
  }
}

/// The driver, and the included code that the submission uses neither directly nor through others.
std::vector<std::string> hidden_files(const Sources& sources) {
  std::vector<File> own;
  std::vector<File> given;
  for (const File& file : sources.files) {
    if (holds_code(sources, file) && file.name != sources.main)
      (contains(sources.included, file.name) ? given : own).push_back(file);
  }
  std::vector<std::string> hidden = transformed(files_not_named_by(own, given), &File::name);
  hidden.push_back(sources.main);
  return hidden;
}

/// Prepares a submission of headers alone. They do not show whether they are C or C++, so they are
/// taken to be in the first language for which the package has a driver.
Sources prepare_headers(const Submission& submission, const std::vector<Language>& languages,
                        const Problem& problem, Sources refused) {
  std::vector<const Language*> driven;
  for (const Language& language : languages) {
    const std::vector<File> included = included_for({.language = &language}, languages, problem);
    const auto is_its_driver = [&](const File& file) {
      return language::language_of_file(languages, file.name) == &language &&
             package::is_driver(file);
    };
    if (has_headers(&language) && std::ranges::any_of(included, is_its_driver)) {
      driven.push_back(&language);
    }
  }
  if (driven.empty()) return refused;
  Sources sources = prepare_library(submission, languages, *driven.front(), problem.encoding);
  if (driven.size() > 1 && sources.compiled.empty()) {
    sources.doubts.push_back(
        {.cause = "A header's language was guessed",
         .reason = fmt::format("was judged as {}, but may be {}", driven[0]->name, driven[1]->name),
         .remedy = "Put an empty function in a source file beside it, and try it with judge run.",
         .override_keys = manual_score});
  }
  return sources;
}

/// Prepares C, C++ or Java, in which the student's own main function could clash with the driver's.
Sources prepare_beside_driver(const Submission& submission, const std::vector<Language>& languages,
                              const Problem& problem, const Language& language,
                              const std::vector<File>& included, const File& driver) {
  Sources sources = prepare_library(submission, languages, language, problem.encoding);
  set_aside_own_mains(sources, included, driver, problem.id);
  if (!sources.compiled.empty()) {
    Sources trial = sources;
    choose_entry_point(trial, "", problem.id);
    choose_entry_point(sources, trial.main, problem.id);
  }
  offer_wanted_headers(sources, included, driver, problem.id);
  return sources;
}

Sources prepare_with_included(const Submission& submission, const std::vector<Language>& languages,
                              const Problem& problem) {
  if (problem.unit_tests) return fit_to_unit_tests(submission, languages, problem);
  Sources sources = prepare_sources(submission, languages, problem.id, problem.encoding);
  if (problem.included.empty()) return sources;
  if (!sources.refusal.empty() && holds_header(submission)) {
    sources = prepare_headers(submission, languages, problem, std::move(sources));
  }
  if (!sources.refusal.empty()) return sources;
  const std::vector<File> included = included_for(sources, languages, problem);
  const File* driver = find_driver(included, *sources.language);
  const bool is_driven = driver != nullptr && submission.entry_point.empty();
  if (is_driven) {
    // With an entry point stated, there are no notes or doubts about which file starts the program.
    Submission settled = submission;
    settled.entry_point = sources.main;
    settled.language = sources.language->id;
    if (!has_declarations(*sources.language)) {
      sources = prepare_sources(settled, languages, problem.id, problem.encoding);
    } else {
      const std::vector<Doubt> doubts =
          sources.compiled.empty() ? sources.doubts : std::vector<Doubt>();
      sources =
          prepare_beside_driver(settled, languages, problem, *sources.language, included, *driver);
      append(sources.doubts, doubts);
    }
    name_for_driver(sources, included, *driver, problem.id);
    sources.own_main = std::exchange(sources.main, driver->name);
  }
  add_included(sources, included);
  leave_out_textual(sources);
  if (is_driven) {
    sources.hidden = hidden_files(sources);
    doubt_other_versions(sources, included);
  }
  return sources;
}

/// Tells the student that a file was replaced by the package's. For a header, it lists the
/// student's declarations that were lost.
std::string replacement_note(const File& own, const File& given) {
  const std::vector<language::Declaration> kept = language::declarations_in({given});
  std::vector<std::string> lost;
  for (const language::Declaration& declared : language::declarations_in({own})) {
    const bool is_lost = declared.kind != language::Declaration::Kind::macro &&
                         std::ranges::count(kept, declared.name, &language::Declaration::name) == 0;
    if (is_lost && !contains(lost, declared.name)) lost.push_back(declared.name);
    // The note has no room for more.
    if (lost.size() == 100) break;
  }
  std::string note = fmt::format("{} was replaced by the problem's own file of that name.",
                                 printable_line(own.name));
  if (!language::is_header_file(own.name)) return note;
  return note + (lost.empty() ? " Your changes to it were not compiled."
                              : fmt::format(" What you added to it was not compiled: {}.",
                                            printable_line(join(lost, ", "), 200)));
}

/// Whether it is the student's copy of the package's header, in a folder of its own.
bool is_copy_elsewhere(const File& own, const File& given, const Sources& sources) {
  if (!language::is_header_file(given.name) || file_name_of(own) != file_name_of(given))
    return false;
  // Unit tests find a header by its name alone, so there can be only one.
  if (sources.unit_tests) return true;
  const std::vector<language::Declaration> theirs = language::declarations_in({given});
  return std::ranges::any_of(language::declarations_in({own}), [&](const auto& declared) {
    return declared.kind == language::Declaration::Kind::type &&
           std::ranges::count(theirs, declared.name, &language::Declaration::name) > 0;
  });
}

}  // namespace

void add_included(Sources& sources, const std::vector<File>& included) {
  const Language& language = *sources.language;
  for (const File& file : included) {
    for (File& own : sources.files) {
      if (language.id == language::binary_language) break;
      const bool is_packages =
          own.name != file.name && std::ranges::count(included, own.name, &File::name) > 0;
      if (is_packages || (own.name != file.name && !is_copy_elsewhere(own, file, sources)))
        continue;
      if (own.content != file.content) sources.notes.push_back(replacement_note(own, file));
      // The copy is made to include the package's file. With two different definitions of one
      // class, the program would link and then go wrong.
      const fs::path path =
          fs::path(file.name).lexically_relative(fs::path(own.name).parent_path());
      own.content = fmt::format("#include \"{}\"\n", path.native());
    }
    sources.included.push_back(file.name);
    if (!compiles(language, file.name)) put_over(sources.data, file);
    if (language.id == language::binary_language) continue;
    put_over(sources.files, file);
    if (compiles(language, file.name) && !contains(sources.compiled, file.name)) {
      sources.compiled.push_back(file.name);
    }
  }
}

bool holds_header(const Submission& submission) {
  return std::ranges::any_of(submission.files,
                             [](const File& file) { return language::is_header_file(file.name); });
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
