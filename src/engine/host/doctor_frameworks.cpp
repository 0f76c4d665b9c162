#include "engine/host/doctor_frameworks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/unit/framework_probe.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {

Finding look_for_framework(Engine& engine, const language::Framework& framework) {
  const auto is_installed = [](const std::string& jar) {
    return !package::installed_jar(jar).empty();
  };
  if (std::ranges::all_of(framework.jars, is_installed) && passes_probe(engine, framework)) {
    return {framework.id, Finding::Status::ok, framework.name + " is installed"};
  }
  return {framework.id, Finding::Status::missing,
          "only exercises with tests in " + framework.name + " need it",
          install_remedy({framework.package})};
}

Finding framework_without_language(Engine& engine, const language::Framework& framework) {
  const Language* language =
      language::find_language(engine.builder.languages(), framework.language);
  if (language == nullptr) {
    return {framework.id, Finding::Status::failed,
            fmt::format("judge does not know its language, '{}'", framework.language),
            "Correct the framework's 'language' in judge.yaml."};
  }
  return {framework.id, Finding::Status::missing,
          fmt::format("{} needs {}, which does not work", framework.name, language->name),
          install_remedy({language->package, framework.package})};
}

}  // namespace judge::engine
