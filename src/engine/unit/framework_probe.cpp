#include "engine/unit/framework_probe.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {

bool passes_probe(Builder& builder, const language::Framework& framework,
                  const language::TestLibrary& library) {
  if (library.probe.empty()) return true;
  return builder.succeeds(*language::find_language(builder.languages(), framework.language),
                          library.probe, framework.environment);
}

void require_installed(Builder& builder, const package::UnitTests& tests) {
  const auto require = [&](const language::TestLibrary& library) {
    if (passes_probe(builder, tests.framework, library)) return;
    throw Error(library.name + " is not installed", install_remedy({library.package}));
  };
  // A package that brings its own copy of the framework needs no other.
  if (tests.framework_header.empty()) require(tests.framework);
  std::ranges::for_each(tests.framework.extras, require);
}

std::string install_remedy(std::vector<std::string> packages) {
  std::erase(packages, "");
  packages.erase(std::unique(packages.begin(), packages.end()), packages.end());
  if (packages.empty()) return "Install it, or check its settings in judge.yaml.";
  return "Install it with: sudo apt install " + join(packages, " ");
}

}  // namespace judge::engine
