// Chooses and words what a beginner is shown of a log.

#include <fmt/core.h>
#include <algorithm>
#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/log/lines.hpp"

namespace judge::language {
namespace {

constexpr size_t most_messages_of_a_kind = 4;
constexpr size_t most_advice_on_warnings = 3;
/// The names of template types can fill a screen.
constexpr size_t longest_message_line = 280;

bool holds_any(const std::string& text, const std::vector<std::string>& wanted) {
  const std::string plain = with_plain_quotes(text);
  return std::ranges::any_of(wanted,
                             [&](const std::string& each) { return contains(plain, each); });
}

std::string advice_on_message(const CompilerMessage& message, const Language& language) {
  for (const MessageHint& hint : language.message_hints) {
    if (holds_any(message.headline, hint.when) &&
        (hint.with.empty() || holds_any(join(message.lines, "\n"), hint.with))) {
      return hint.say;
    }
  }
  return {};
}

}  // namespace

std::string arrange_messages(std::vector<CompilerMessage> messages, const Language& language,
                             const std::vector<std::string>& foreign) {
  std::erase_if(messages, [&](const CompilerMessage& message) {
    return message.kind == MessageKind::warning &&
           (contains(foreign, message.file) ||
            holds_any(message.headline, language.ignored_warnings));
  });
  std::string log;
  for (const MessageKind kind : {MessageKind::error, MessageKind::other, MessageKind::warning}) {
    std::vector<std::vector<std::string>> shown;
    size_t more = 0;
    for (const CompilerMessage& message : messages) {
      if (message.kind != kind || contains(shown, message.lines)) continue;
      if (shown.size() == most_messages_of_a_kind) {
        ++more;
        continue;
      }
      shown.push_back(message.lines);
      for (const std::string& line : message.lines)
        log += shorten(line, longest_message_line) + "\n";
    }
    if (more == 0) continue;
    log += fmt::format("[{}]\n",
                       count_of(more, kind == MessageKind::error ? "more error" : "more message"));
  }
  return log;
}

std::string with_file_names(std::string_view log, const std::map<std::string, std::string>& names) {
  if (names.empty()) return std::string(log);
  std::vector<std::string> lines = split(log, '\n');
  for (std::string& line : lines) {
    const bool is_python = line.starts_with(python_place);
    const size_t start = is_python ? python_place.size() : 0;
    const auto found =
        names.find(line.substr(start, line.find(is_python ? '"' : ':', start) - start));
    if (found != names.end())
      line.replace(start, found->first.size(), printable_line(found->second));
  }
  return join(lines, "\n");
}

std::vector<std::string> advice_on(std::string_view log, const Language& language) {
  std::vector<std::string> given;
  std::vector<std::string> placed;
  for (const CompilerMessage& message : read_compiler_log(log)) {
    const std::string advice = advice_on_message(message, language);
    if (!advice.empty() && !contains(given, advice)) {
      given.push_back(advice);
      placed.push_back(message.line == 0
                           ? advice
                           : fmt::format("{}, line {}: {}", message.file, message.line, advice));
    }
    // Later errors often only follow from the first.
    if (message.kind == MessageKind::error || given.size() == most_advice_on_warnings) break;
  }
  return placed;
}

}  // namespace judge::language
