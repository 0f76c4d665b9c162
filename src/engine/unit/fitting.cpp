#include "engine/unit/fitting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/compile.hpp"
#include "engine/submission/included.hpp"
#include "engine/submission/unused_files.hpp"
#include "engine/unit/test_source.hpp"
#include "language/declarations.hpp"
#include "language/java.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using package::UnitTests;

std::string last_part(const std::string& path) { return fs::path(path).filename(); }

bool has_last_part(const std::vector<File>& files, const std::string& name) {
  return std::ranges::any_of(files, [&](const File& file) { return last_part(file.name) == name; });
}

/// The id of the language to build the submission in. With C++ tests, .c files are compiled as C
/// only if the submission or the tests use `extern "C"`, since the two would not link otherwise.
std::string language_for(const Submission& submission, const std::vector<Language>& languages,
                         const UnitTests& tests, const Language& usual) {
  bool has_own = false;
  bool has_other = false;
  for (const File& file : submission.files) {
    const Language* language = language::language_of_file(languages, file.name);
    has_own |= language != nullptr && contains(usual.extensions, fs::path(file.name).extension());
    has_other |= compiles(usual, file.name);
  }
  if (has_own) {
    // Another language may have claimed the extension, as PyPy can.
    return language::language_of_file(languages, "a" + usual.extensions.front())->id;
  }
  const auto joins_c = [](const File& file) { return contains(file.content, "extern \"C\""); };
  for (const auto* files : {&submission.files, &tests.common, &tests.secret.files}) {
    if (has_other && std::ranges::any_of(*files, joins_c)) return "c";
  }
  return usual.id;
}

/// Removes the student's own tests, and their copies of the framework and of the sample tests.
/// Returns the names of their own tests.
std::vector<std::string> leave_out_own_tests(Submission& submission, const UnitTests& tests,
                                             const Language& usual) {
  const language::Framework& framework = tests.framework;
  std::vector<std::string> names;
  std::erase_if(submission.files, [&](const File& file) {
    const std::string name = last_part(file.name);
    if (is_expected_file(tests, name)) return false;
    const bool is_framework =
        contains(framework.reserved, name) || name == last_part(framework.single_header) ||
        (name.ends_with(".jar") && (contains(name, "junit") || contains(name, "hamcrest") ||
                                    has_last_part(tests.sample.jars, name)));
    // In an interpreted language the student's tests can stay, since nothing imports them.
    const bool is_test = compiles(usual, name) && !runs_from_source(usual) &&
                         !language::marked_line(file, framework.marks).empty();
    if (is_test && !has_last_part(tests.sample.files, name)) names.push_back(file.name);
    return is_framework || is_test || has_last_part(tests.sample.files, name);
  });
  return names;
}

/// The student's file that is most likely meant as `wanted`, or null. If several could be meant, it
/// also adds a doubt.
const File* stand_in_for(const std::string& wanted, Sources& sources, const UnitTests& tests) {
  const auto is_code = [&](const File& file) {
    return language::is_header_file(file.name) || contains(sources.compiled, file.name);
  };
  const auto is_spare = [&](const File& file) {
    return is_code(file) && !is_expected_file(tests, file.name) &&
           !has_last_part(tests.common, last_part(file.name));
  };
  const auto is_alike = [&](const File& file) {
    return is_spare(file) &&
           language::is_header_file(file.name) == language::is_header_file(wanted);
  };
  const auto has_stem = [&](const File& file) {
    return is_alike(file) && to_lower(fs::path(file.name).stem().native()) ==
                                 to_lower(fs::path(wanted).stem().native());
  };
  for (const std::function<bool(const File&)>& fits :
       std::vector<std::function<bool(const File&)>>{has_stem, is_alike, is_code}) {
    if (std::ranges::count_if(sources.files, fits) != 1) continue;
    const File* found = &*std::ranges::find_if(sources.files, fits);
    return runs_from_source(*sources.language) && !is_spare(*found) ? nullptr : found;
  }
  if (std::ranges::any_of(sources.files, is_alike)) {
    sources.doubts.push_back(
        {.cause = unclear_program,
         .reason = fmt::format("has no {}, and several files that may be meant as it", wanted),
         .remedy = "Give the right one that name, and try it with judge run.",
         .override_keys = manual_score});
  }
  return nullptr;
}

/// The names under which the tests include or import the student's code.
std::set<std::string> wanted_names(const UnitTests& tests, const Language& language) {
  std::set<std::string> wanted;
  for (const std::string& name : tests.expected_files) {
    const auto includes_it = [&](const File& file) { return contains(includes_of(file), name); };
    const bool is_used = runs_from_source(language) ||
                         std::ranges::any_of(tests.sample.files, includes_it) ||
                         std::ranges::any_of(tests.secret.files, includes_it) ||
                         std::ranges::any_of(tests.common, includes_it);
    if (is_used && !has_last_part(tests.common, name)) wanted.insert(name);
  }
  return wanted;
}

void give_wanted_names(Sources& sources, const UnitTests& tests) {
  for (const std::string& wanted : wanted_names(tests, *sources.language)) {
    if (wanted == "__init__.py" || has_last_part(sources.files, wanted)) continue;
    const File* file = stand_in_for(wanted, sources, tests);
    if (file == nullptr) continue;
    const std::string old = file->name;
    sources.notes.push_back(
        fmt::format("{} was taken for {}, which the tests use.", printable_line(old), wanted));
    if (runs_from_source(*sources.language)) {
      rename_source(sources, old, folder_of(old) + wanted);
    } else {
      // The student's other files still include it by its own name.
      sources.files.push_back({wanted, fmt::format("#pragma once\n#include \"{}\"\n", old)});
    }
  }
}

/// An IDE puts a class in a package named after its project, where the tests cannot see it.
void give_wanted_package(Sources& sources, const UnitTests& tests) {
  std::set<std::string> own;
  std::set<std::string> wanted;
  for (const File& file : sources.files) {
    if (contains(sources.compiled, file.name)) own.insert(language::java_package(file.content));
  }
  for (const auto* files : {&tests.reference, &tests.sample.files}) {
    if (!wanted.empty()) break;
    for (const File& file : *files) wanted.insert(language::java_package(file.content));
  }
  if (own.size() != 1 || wanted.size() != 1 || own == wanted) return;
  for (File& file : sources.files) {
    if (contains(sources.compiled, file.name)) {
      file.content = language::with_java_package(file.content, *wanted.begin());
    }
  }
  sources.notes.push_back(
      wanted.begin()->empty()
          ? "The line 'package' was left out, since the tests use no package."
          : fmt::format("The classes were put in the package {}, which the tests use.",
                        printable_line(*wanted.begin())));
}

/// Moves the student's copy of a common file to the teacher's path, so that add_included replaces
/// it. This is not rename_source, because a message about that file must name the teacher's. A
/// header stays where it is, since sources may include it by its path.
void move_beside_common(Sources& sources, const UnitTests& tests) {
  for (const File& given : tests.common) {
    const auto is_twin = [&](const File& file) {
      return last_part(file.name) == last_part(given.name);
    };
    if (std::ranges::count_if(sources.files, is_twin) != 1 ||
        last_part(given.name) == "__init__.py" || language::is_header_file(given.name))
      continue;
    File& own = *std::ranges::find_if(sources.files, is_twin);
    std::ranges::replace(sources.compiled, own.name, given.name);
    own.name = given.name;
  }
}

/// What the C or C++ sources among the files offer to the linker.
std::set<std::string> linked_names(const std::vector<File>& files, const Language& language) {
  using Kind = language::Declaration::Kind;
  std::set<std::string> names;
  for (const File& file : files) {
    if (!has_headers(&language) || !compiles(language, file.name)) continue;
    for (const language::Declaration& each : language::declarations_in({file})) {
      const bool is_linked =
          each.kind == Kind::variable || (each.kind == Kind::function && !each.defined_in.empty());
      if (is_linked && each.scope.empty() && !each.is_static && !each.is_const)
        names.insert(each.name);
    }
  }
  names.erase("main");
  return names;
}

/// If the student and the tests use the same name for a file or a function, the tests' one wins.
/// That gets a doubt, because the student cannot know which names the secret tests use.
void doubt_clashes(Sources& sources, const UnitTests& tests, const Language& usual) {
  std::vector<std::string> names;
  for (const File& file : sources.files) {
    const auto replaces_it = [&](const File& secret) {
      return secret.name == file.name && secret.content != file.content;
    };
    if (std::ranges::none_of(tests.secret.files, replaces_it)) continue;
    names.push_back(file.name);
    sources.notes.push_back(
        fmt::format("The secret tests have their own {}, which they use in place of yours. Give "
                    "yours another name.",
                    printable_line(file.name)));
  }
  const std::set<std::string> own = linked_names(sources.files, usual);
  for (const auto* files : {&tests.sample.files, &tests.secret.files}) {
    for (const std::string& name : linked_names(*files, usual)) {
      if (own.contains(name) && !contains(names, name)) names.push_back(name);
    }
  }
  if (names.empty()) return;
  sources.doubts.push_back({.cause = "A name in the tests is also a student's",
                            .reason = fmt::format("has its own {}, but that of the tests was used",
                                                  printable_line(join(names, ", "), 200)),
                            .remedy = "Give it another name in unit_tests/, and grade again.",
                            .override_keys = manual_score});
}

}  // namespace

bool is_expected_file(const UnitTests& tests, const std::string& name) {
  return contains(tests.expected_files, last_part(name));
}

Sources fit_to_unit_tests(Submission submission, const std::vector<Language>& languages,
                          const Problem& problem) {
  const UnitTests& tests = *problem.unit_tests;
  const Language& usual = *language::find_language(languages, tests.framework.language);
  const std::vector<std::string> own_tests = leave_out_own_tests(submission, tests, usual);
  if (submission.language.empty()) {
    submission.language = language_for(submission, languages, tests, usual);
  }
  Sources sources = prepare_library(submission, languages, usual, problem.encoding);
  if (!own_tests.empty()) {
    sources.notes.push_back(fmt::format("Your own tests were not run: {}.",
                                        printable_line(join(own_tests, ", "), 200)));
  }
  if (!sources.refusal.empty()) {
    if (submission.refusal.empty() && !tests.expected_files.empty()) {
      sources.refusal +=
          ". The tests are for " + printable_line(join(tests.expected_files, ", "), 200);
    }
    return sources;
  }
  if (sources.language->java_classes) {
    give_wanted_package(sources, tests);
  } else {
    give_wanted_names(sources, tests);
  }
  move_beside_common(sources, tests);
  const auto expected = std::ranges::find_if(
      sources.compiled, [&](const std::string& name) { return is_expected_file(tests, name); });
  sources.own_main = expected != sources.compiled.end() ? *expected
                     : sources.compiled.empty()         ? sources.main
                                                        : sources.compiled.front();
  doubt_clashes(sources, tests, usual);
  sources.unit_tests = problem.unit_tests;
  add_included(sources, tests.common);
  std::vector<File> callers = tests.common;
  append(callers, tests.sample.files);
  append(callers, tests.secret.files);
  doubt_other_versions(sources, std::move(callers));

  const std::string& start = tests.framework.adapter.front().name;
  sources.main = std::string(adapter_folder) + start;
  sources.main_class = fs::path(start).stem();
  return sources;
}

std::vector<Doubt> tampering_doubts(const Sources& sources) {
  if (!sources.unit_tests) return {};
  const UnitTests& tests = *sources.unit_tests;
  for (const File& file : sources.files) {
    if (!holds_code(sources, file) || contains(sources.included, file.name)) continue;
    const std::string_view line = language::marked_line(file, tests.framework.tampering);
    const auto has_it_too = [&](const File& right) { return contains(right.content, line); };
    if (line.empty() || std::ranges::any_of(tests.reference, has_it_too)) continue;
    return {{.cause = "A program may interfere with the test framework",
             .reason = fmt::format("passes tests, and {} has the line: {}",
                                   printable_line(file.name), printable_line(line, 80)),
             .remedy = "Read it. Code can change the checks that run in its own process.",
             .override_keys = manual_score}};
  }
  return {};
}

}  // namespace judge::engine
