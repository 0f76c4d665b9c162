#include "engine/build/language_rule.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/run/execute.hpp"
#include "package/variants.hpp"

namespace judge::engine {
namespace {

bool imports_library(const Sources& sources, const package::LanguageVariant& variant) {
  const auto is_import = [&](const std::string& line) {
    const std::string_view text = trim(line);
    return contains(text, variant.mark) && (contains(text, "import") || contains(text, "include"));
  };
  return std::ranges::any_of(sources.files, [&](const File& file) {
    return contains(file.content, variant.mark) &&
           std::ranges::any_of(split_lines(file.content), is_import);
  });
}

/// Throws if a library that the problem allows does not work here. Otherwise a program would get CE
/// or RTE for using it.
void require_library(Engine& engine, const Problem& problem, const Language& language,
                     const package::LanguageVariant& variant) {
  const File probe{std::string(variant.probe_name), std::string(variant.probe)};
  const Build built = engine.builder.build(
      problem,
      prepare_sources({.files = {probe}, .language = language.id}, engine.builder.languages(), ""));
  std::string fault = built.failure;
  if (built.program) {
    const Limits generous{.time = std::chrono::seconds(20), .memory = gib(1)};
    const Execution run = execute(engine.runner, *built.program, {.limits = generous});
    if (run.verdict == Verdict::ac) return;
    fault = run.message;
  }
  throw Error(
      {display_path(problem.folder)},
      fmt::format("this problem allows {}, which does not work here: {}", variant.code, fault),
      fmt::format("Install {}, and see that the language {} in judge.yaml finds it.",
                  variant.package.empty() ? variant.mark : variant.package, language.id));
}

}  // namespace

std::string objection_to_language(Engine& engine, const Problem& problem, const Sources& sources) {
  if (problem.languages.empty()) return {};
  const std::vector<Language>& languages = engine.builder.languages();
  const std::string extension = fs::path(sources.main).extension();
  bool is_allowed = false;
  std::vector<std::string> unknown;
  for (const std::string& code : problem.languages) {
    const Language* allowed = language::find_language(languages, code);
    if (allowed == nullptr) {
      allowed = language::find_language(languages, package::plain_language(code));
    }
    if (allowed == nullptr) unknown.push_back(code);
    // By extension, so that a package that allows python3 allows PyPy too.
    if (allowed == nullptr ||
        (allowed != sources.language && !contains(allowed->extensions, extension))) {
      continue;
    }
    is_allowed = true;
    const package::LanguageVariant* variant = package::find_variant(code);
    if (variant != nullptr && imports_library(sources, *variant)) {
      require_library(engine, problem, *sources.language, *variant);
    }
  }
  if (is_allowed) return {};
  const bool may_be_python2 = extension == ".py" && contains(unknown, "python2");
  if (may_be_python2 || unknown.size() == problem.languages.size()) {
    throw Error({display_path(problem.folder)},
                fmt::format("this problem is for {}, which judge does not know",
                            may_be_python2 ? "python2" : printable_line(join(unknown, " or "))),
                "Add it under 'languages' in judge.yaml, or change the problem's languages.");
  }
  return fmt::format("this problem does not allow {}, only: {}", sources.language->name,
                     printable_line(join(problem.languages, ", ")));
}

}  // namespace judge::engine
