#include "engine/build/build_submission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/driver_log.hpp"
#include "engine/build/language_rule.hpp"
#include "engine/submission/included.hpp"

namespace judge::engine {
namespace {

/// Why the package's rules refuse these sources, or nothing. The sources must have a language.
std::string broken_rule(Engine& engine, const Problem& problem, const Sources& sources) {
  const Language& language = *sources.language;
  if (std::string objection = objection_to_language(engine, problem, sources); !objection.empty()) {
    return objection;
  }
  Bytes size;
  for (const File& file : sources.files) {
    if (!contains(sources.included, file.name)) size.count += file.content.size();
  }
  if (problem.code_limit && size > *problem.code_limit &&
      language.id != language::binary_language) {
    return fmt::format("the source is {}, and the limit is {}", to_string(size),
                       to_string(*problem.code_limit));
  }
  return {};
}

[[noreturn]] void blame_driver(const Problem& problem, const std::string& how, const Build& build) {
  throw Error({display_path(problem.folder / "include")},
              fmt::format("the problem's own code does not compile{}: {}", how, build.failure),
              "Correct the package.\n" + excerpt(build.log, 0, {20, 200}));
}

/// Throws if one of the package's own files has a syntax error. An interpreted language's compile
/// step checks one file and needs no other, so each can be checked alone.
void require_sound_alone(Engine& engine, const Problem& problem, const Sources& sources) {
  for (const File& file : sources.files) {
    if (!contains(sources.included, file.name) || !contains(sources.compiled, file.name)) continue;
    const Sources alone{
        .language = sources.language, .files = {file}, .compiled = {file.name}, .main = file.name};
    const Build build = engine.builder.build(problem, alone);
    if (!build.program) blame_driver(problem, "", build);
  }
}

/// Throws if the files that the package added to these sources are known to be broken. In an
/// interpreted language, that means a syntax error in one of them. In a compiled language, it means
/// that the compiler's log names one of them, and that every accepted solution in the language
/// fails in that way too.
void require_working_driver(Engine& engine, const Problem& problem, const Sources& sources,
                            const Build& built) {
  // Unit tests have been built with the reference already.
  if (sources.included.empty() || !sources.refusal.empty() || sources.unit_tests) return;
  if (runs_from_source(*sources.language)) return require_sound_alone(engine, problem, sources);
  // A fault that the compiler finds in the student's own file alone is the student's.
  if (built.program || !built.names_included_file) return;

  Build with_accepted;
  std::string name;
  for (const package::FiledSolution& solution : problem.solutions) {
    if (solution.folder != "accepted") continue;
    const Sources accepted = prepare_solution(read_package_program(problem, solution.source),
                                              engine.builder.languages(), problem);
    if (accepted.language != sources.language || !accepted.refusal.empty()) continue;
    with_accepted = engine.builder.build(problem, accepted);
    if (with_accepted.program || !with_accepted.names_included_file) return;
    name = solution.source.name;
  }
  if (!name.empty()) blame_driver(problem, ", even with " + name, with_accepted);
}

}  // namespace

BuiltSubmission build_submission(Engine& engine, const Problem& problem,
                                 const Submission& submission, const BuildHooks& hooks) {
  const std::vector<Language>& languages = engine.builder.languages();
  Sources sources = prepare_solution(submission, languages, problem);
  if (sources.language != nullptr && hooks.on_language) hooks.on_language(*sources.language);
  if (sources.refusal.empty()) sources.refusal = broken_rule(engine, problem, sources);
  Build build;
  engine.workers.for_each(hooks.meanwhile ? 2 : 1, [&](size_t which) {
    if (which == 0) build = engine.builder.build(problem, sources);
    if (which == 1) hooks.meanwhile();
  });
  require_working_driver(engine, problem, sources, build);
  hide_driver_in_log(engine.builder, problem, sources, build);
  append(sources.doubts, build.doubts);
  return {std::move(build), std::move(sources)};
}

}  // namespace judge::engine
