#include "engine/unit/framework_probe.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/run/execute.hpp"

namespace judge::engine {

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

std::string install_remedy(std::vector<std::string> packages) {
  std::erase(packages, "");
  packages.erase(std::unique(packages.begin(), packages.end()), packages.end());
  if (packages.empty()) return "Install it, or check its settings in judge.yaml.";
  return "Install it with: sudo apt install " + join(packages, " ");
}

}  // namespace judge::engine
