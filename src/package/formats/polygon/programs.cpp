#include <fmt/core.h>

#include <map>
#include <optional>
#include <utility>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "package/formats/polygon/descriptor.hpp"

namespace judge::package::polygon {
namespace {

/// judge's language id for a Polygon type such as "cpp.g++17" or "java11". If it is empty, the
/// file's extension decides.
std::string language_of_type(const std::string& type) {
  // Python 2 must not be run as Python 3, where a division could silently give another result.
  if (type == "python.2" || type == "python.pypy2") return "python2";
  static const std::map<std::string, std::string> ids = {
      {"cpp", "cpp"},    {"c", "c"},           {"java", "java"}, {"python", "python3"},
      {"pas", "pascal"}, {"delphi", "pascal"}, {"rust", "rust"}, {"go", "go"}};
  const auto found = ids.find(type.substr(0, type.find_first_of(".0123456789*")));
  return found == ids.end() ? "" : found->second;
}

/// For a solution's tag: the folder that an ICPC package would file it in, and the results that the
/// tag promises.
std::optional<std::pair<std::string, Expectation>> meaning_of_tag(const std::string& tag) {
  using enum Verdict;
  using Bound = Expectation::TimeBound;
  if (tag == "main" || tag == "accepted") {
    return {{"accepted", {.permitted = {ac}, .time_bound = Bound::lower}}};
  }
  if (tag == "wrong-answer" || tag == "presentation-error") {
    return {{"wrong_answer", {.permitted = {ac, wa}, .required = {wa}}}};
  }
  if (tag == "time-limit-exceeded") {
    return {{"time_limit_exceeded", {.permitted = {ac, tle}, .required = {tle}}}};
  }
  if (tag == "memory-limit-exceeded") {
    return {{"run_time_error", {.permitted = {ac, mle}, .required = {mle}}}};
  }
  if (tag == "time-limit-exceeded-or-accepted") return {{"brute_force", {.permitted = {ac, tle}}}};
  if (tag == "time-limit-exceeded-or-memory-limit-exceeded") {
    return {{"brute_force", {.permitted = {ac, tle, mle}, .required = {tle, mle}}}};
  }
  if (tag == "rejected" || tag == "failed") {
    return {{"rejected", {.required = {wa, tle, mle, ole, rte}}}};
  }
  return std::nullopt;
}

class ProgramReader {
 public:
  ProgramReader(const Descriptor& xml, Problem& problem)
      : xml_(xml), problem_(problem), assets_(xml.root().child("assets")) {}

  std::vector<std::string> read() {
    const Node files = xml_.root().child("files");
    for (const Node file : files.child("resources").children("file")) read_resource(file);
    for (const Node executable : files.child("executables").children("executable")) {
      std::optional<ProgramSource> generator = tool(executable);
      if (!generator) continue;
      generator->name = generator->path.stem();
      problem_.generators.push_back(std::move(*generator));
    }
    if (const Node interactor = assets_.child("interactor"); !interactor.empty()) {
      problem_.interactor = tool(interactor);
      if (!problem_.interactor) xml_.fail(interactor, lack_of(interactor));
    }
    for (const Node validator : assets_.child("validators").children("validator")) {
      read_validator(validator);
    }
    // Older packages have a single <validator>, without the <validators> around it.
    for (const Node validator : assets_.children("validator")) read_validator(validator);
    for (const Node solution : assets_.child("solutions").children("solution")) {
      read_solution(solution);
    }
    return read_checker(assets_.child("checker"));
  }

 private:
  static std::string lack_of(Node owner) {
    return fmt::format("the package lacks the {} '{}'", owner.name(),
                       printable_line(owner.child("source").attribute("path").value()));
  }

  /// A program is always built from its source, because the binaries in a package are for Windows.
  std::optional<ProgramSource> program(Node owner) const {
    for (const Node source : {owner.child("source"), owner.child("copy")}) {
      const fs::path path = xml_.file(source, source.attribute("path").value());
      if (path.empty()) continue;
      return ProgramSource{
          .name = printable_line(path.lexically_relative(problem_.folder).native()),
          .path = path,
          .language = language_of_type(source.attribute("type").value())};
    }
    return std::nullopt;
  }

  std::optional<ProgramSource> tool(Node owner) const {
    std::optional<ProgramSource> source = program(owner);
    if (!source) return source;
    source->protocol = Protocol::testlib;
    source->resources = resources_;
    return source;
  }

  void read_resource(Node file) {
    const std::string name = file.attribute("path").value();
    const fs::path path = xml_.file(file, name);
    const bool is_grader =
        !file.child("assets").find_child_by_attribute("asset", "name", "solution").empty();
    if (path.empty() && is_grader) {
      xml_.fail(file, fmt::format("the package lacks the grader '{}'", printable_line(name)));
    }
    if (path.empty() || contains(split_words(".sty .tex .ftl .exe"), path.extension().native()))
      return;
    resources_.push_back(path);
    if (!is_grader) return;
    std::vector<std::string> languages;
    for (const std::string& type : split(file.attribute("for-types").value(), ';')) {
      const bool is_for_all = trim(type).empty() || trim(type) == "*";
      const std::string language =
          is_for_all ? "default" : language_of_type(std::string(trim(type)));
      if (language.empty() || contains(languages, language)) continue;
      languages.push_back(language);
      problem_.included[language].push_back({path.filename(), decode_data(read_file(path)).text});
    }
  }

  void read_validator(Node node) {
    if (std::optional<ProgramSource> validator = tool(node)) {
      problem_.input_validators.push_back(std::move(*validator));
    } else {
      warn(problem_, xml_.where(node), lack_of(node));
    }
  }

  void read_solution(Node node) {
    const std::string tag = node.attribute("tag").value();
    if (tag == "do-not-run") return;
    std::optional<ProgramSource> source = program(node);
    auto meaning = meaning_of_tag(tag);
    if (!source) return warn(problem_, xml_.where(node), lack_of(node));
    if (!meaning) {
      return warn(
          problem_, xml_.where(node),
          fmt::format("a solution with the unknown tag '{}' is left out", printable_line(tag)));
    }
    source->is_solution = true;
    meaning->second.origin = fmt::format("the tag '{}'", tag);
    problem_.solutions.push_back(
        {std::move(*source), meaning->first, tag == "main", {meaning->second}});
  }

  std::vector<std::string> read_checker(Node node) {
    if (node.empty()) return {"case_sensitive"};
    if (const std::string type = node.attribute("type").as_string("testlib"); type != "testlib") {
      xml_.fail(node,
                fmt::format("checkers of the type '{}' are not supported", printable_line(type)),
                "Use a testlib checker.");
    }
    problem_.checker = tool(node);
    if (problem_.checker) return {};
    const std::string name = node.attribute("name").value();
    // The default comparison can stand in for a missing stock checker, but it cannot check an
    // interactor's log.
    if (name.starts_with("std::") && assets_.child("interactor").empty()) {
      if (auto flags = flags_of_stock_checker(fs::path(name.substr(5)).stem().native()))
        return *flags;
    }
    xml_.fail(node, lack_of(node));
  }

  const Descriptor& xml_;
  Problem& problem_;
  Node assets_;
  std::vector<fs::path> resources_;
};

}  // namespace

std::vector<std::string> load_programs(const Descriptor& xml, Problem& problem) {
  return ProgramReader(xml, problem).read();
}

}  // namespace judge::package::polygon
