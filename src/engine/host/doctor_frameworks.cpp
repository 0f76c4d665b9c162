#include "engine/host/doctor_frameworks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "engine/unit/framework_probe.hpp"
#include "package/unit_tests.hpp"

namespace judge::engine {
namespace {

using language::Framework;
using language::TestLibrary;

/// `library` is the framework itself or one of its extras.
Finding look_for_library(Engine& engine, const std::string& id, const Framework& framework,
                         const TestLibrary& library, const std::vector<std::string>& working) {
  const Language* language =
      language::find_language(engine.builder.languages(), framework.language);
  if (language == nullptr) {
    return {id, Finding::Status::failed,
            fmt::format("judge does not know its language, '{}'", framework.language),
            "Correct the framework's 'language' in judge.yaml."};
  }
  if (!contains(working, language->id)) {
    return {id, Finding::Status::missing,
            fmt::format("{} needs {}, which does not work", library.name, language->name),
            install_remedy({language->package, library.package})};
  }
  const auto is_installed = [](const std::string& jar) {
    return !package::installed_jar(jar).empty();
  };
  if (std::ranges::all_of(library.jars, is_installed) &&
      passes_probe(engine.builder, framework, library)) {
    return {id, Finding::Status::ok, library.name + " is installed"};
  }
  return {id, Finding::Status::missing,
          "only exercises whose tests use " + library.name + " need it",
          install_remedy({library.package})};
}

/// Some extras are only settings, and have nothing to install.
bool can_be_looked_for(const TestLibrary& extra) {
  return !extra.package.empty() && (!extra.probe.empty() || !extra.jars.empty());
}

}  // namespace

std::vector<Finding> look_for_frameworks(Engine& engine, const std::vector<Framework>& frameworks,
                                         const std::vector<std::string>& working) {
  std::vector<Finding> findings = transformed(frameworks, [&](const Framework& framework) {
    return look_for_library(engine, framework.id, framework, framework, working);
  });
  // A library may go with several frameworks, or be a framework itself.
  std::vector<std::string> named = transformed(frameworks, &Framework::name);
  for (const Framework& framework : frameworks) {
    for (const TestLibrary& extra : framework.extras) {
      if (!can_be_looked_for(extra) || contains(named, extra.name)) continue;
      named.push_back(extra.name);
      const std::string id = replace_all(to_lower(extra.name), " ", "-");
      findings.push_back(look_for_library(engine, id, framework, extra, working));
    }
  }
  return findings;
}

}  // namespace judge::engine
