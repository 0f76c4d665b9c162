#include "engine/host/doctor_frameworks.hpp"

#include <algorithm>

#include "engine/run/execute.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

bool passes_probe(Engine& engine, const language::Framework& framework) {
  if (framework.probe.empty()) return true;
  const std::vector<Language>& languages = engine.builder.languages();
  const Language& language = *language::find_language(languages, framework.language);
  const Problem problem{.limits = {.time = std::chrono::seconds(5), .memory = mib(256)}};
  const File file{"Main" + language.extensions.at(0), framework.probe};
  const Build build = engine.builder.build(
      problem, prepare_sources({.files = {file}, .language = language.id}, languages, ""));
  return build.program && execute(engine.runner, *build.program,
                                  {.limits = problem.limits, .environment = framework.environment})
                                  .verdict == Verdict::ac;
}

}  // namespace

Finding look_for_framework(Engine& engine, const language::Framework& framework) {
  const auto is_installed = [](const std::string& jar) {
    return !package::installed_jar(jar).empty();
  };
  if (std::ranges::all_of(framework.jars, is_installed) && passes_probe(engine, framework)) {
    return {framework.id, Finding::Status::ok, framework.name + " is installed"};
  }
  return {framework.id, Finding::Status::missing,
          "only exercises with tests in " + framework.name + " need it",
          "Install it with: sudo apt install " + framework.package};
}

}  // namespace judge::engine
