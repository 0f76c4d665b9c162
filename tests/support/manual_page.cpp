#include "tests/support/manual_page.hpp"

#include <regex>
#include <span>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::test {
namespace {

using PageLines = std::span<const std::string>;

void add_commands(std::vector<PageStep>& steps, PageLines block, std::string_view prompt) {
  if (block.empty() || !block.front().starts_with(prompt)) throw Error("a block has no command");
  for (const std::string& line : block) {
    if (line.starts_with(prompt)) {
      const std::string command = line.substr(prompt.size());
      steps.push_back({.subject = std::string(trim(command.substr(0, command.find("  #"))))});
    } else {
      steps.back().text += line + "\n";
    }
  }
}

void add_block(std::vector<PageStep>& steps, const std::string& lead, const std::string& language,
               PageLines block) {
  const std::string text = join({block.begin(), block.end()}, "\n") + "\n";
  if (std::smatch name; std::regex_match(lead, name, std::regex("`([^`]+)`:"))) {
    steps.push_back({PageStep::Kind::file, name.str(1), text});
  } else if (language == "sh" || language == "console") {
    add_commands(steps, block, language == "sh" ? "" : "$ ");
  } else if (language == "text") {
    steps.push_back({PageStep::Kind::excerpt, "", text});
  } else if (language != "yaml" && language != "jsonc") {
    throw Error("a block of the unknown kind '" + language + "':\n" + text);
  }
}

std::vector<std::string> masked_lines(std::string_view output) {
  static const std::vector<std::pair<std::regex, std::string>> masks{
      {std::regex(R"(sandbox: \w+)"), "sandbox: LEVEL"},
      {std::regex(R"(slowest [\d.]+ m?s (of .*) \(.*\), peak memory [\d.]+ \w+)"), "slowest $1"},
      {std::regex(R"([\d.]+ m?s +(yes|no)$)"), "TIME $1"},
      {std::regex("(─)+"), "─"},
      {std::regex(" +"), " "}};
  std::vector<std::string> lines = split_lines(output);
  for (std::string& line : lines) {
    for (const auto& [pattern, mask] : masks) line = std::regex_replace(line, pattern, mask);
  }
  return lines;
}

bool lines_match(PageLines shown, PageLines output) {
  if (shown.empty()) return output.empty();
  if (shown.front() == "...") {
    return lines_match(shown.subspan(1), output) ||
           (!output.empty() && lines_match(shown, output.subspan(1)));
  }
  return !output.empty() && shown.front() == output.front() &&
         lines_match(shown.subspan(1), output.subspan(1));
}

}  // namespace

std::vector<PageStep> steps_of_page(std::string_view markdown) {
  const auto is_fence = [](const std::string& line) { return trim(line).starts_with("```"); };
  const std::vector<std::string> lines = split_lines(markdown);
  std::vector<PageStep> steps;
  std::string lead;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (is_fence(*line)) {
      const auto end = std::find_if(line + 1, lines.end(), is_fence);
      if (end == lines.end()) throw Error("a block is not closed");
      add_block(steps, lead, std::string(trim(*line).substr(3)), {line + 1, end});
      line = end;
    }
    if (!line->empty()) lead = *line;
  }
  return steps;
}

bool shows_output(std::string_view shown, std::string_view output) {
  return lines_match(masked_lines(shown), masked_lines(output));
}

}  // namespace judge::test
