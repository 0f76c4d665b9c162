#include "language/compiler_log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::language {
namespace {

using MessageKind = CompilerMessage::Kind;

constexpr size_t most_messages_of_a_kind = 4;
constexpr size_t most_notes_on_a_message = 2;
constexpr size_t most_advice_on_warnings = 3;
/// The names of template types can fill a screen.
constexpr size_t longest_message_line = 280;
constexpr std::string_view python_place = "  File \"";

struct SourcePlace {
  std::string file;
  size_t line = 0;
  size_t column = 0;

  /// The compiler is given the program's files by relative paths.
  bool is_in_library() const { return file.starts_with('/') || file.starts_with('<'); }
  bool is_in_program() const { return line > 0 && !is_in_library(); }
};

size_t leading_number(std::string_view text) {
  size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// Reads "a.c:7:12", "a.c:7" or "cc1".
SourcePlace read_place(std::string_view text) {
  size_t line = 0;
  size_t column = 0;
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = text.rfind(':');
    if (colon == std::string_view::npos || !std::ranges::all_of(text.substr(colon + 1), is_digit)) {
      break;
    }
    column = std::exchange(line, leading_number(text.substr(colon + 1)));
    text = text.substr(0, colon);
  }
  return {fs::path(text).lexically_normal(), line, column};
}

/// A line of the form "a.c:7:12: error: text".
struct Heading {
  SourcePlace place;
  /// Empty for a note.
  std::optional<MessageKind> kind;
  /// From the colon that follows the place.
  std::string rest;
};

std::optional<Heading> read_heading(const std::string& line) {
  static const std::pair<std::string_view, std::optional<MessageKind>> labels[] = {
      {": error: ", MessageKind::error},
      {": fatal error: ", MessageKind::error},
      {": warning: ", MessageKind::warning},
      {": SyntaxWarning: ", MessageKind::warning},
      {": note: ", std::nullopt}};
  const auto* first =
      std::ranges::min_element(labels, {}, [&](const auto& each) { return line.find(each.first); });
  const size_t at = line.find(first->first);
  if (at == std::string::npos || is_space(line.front())) return {};
  return Heading{read_place(std::string_view(line).substr(0, at)), first->second, line.substr(at)};
}

/// Reads a line that tells how the compiler came to the next message, such as "In file included
/// from". Returns its place, which is blank if the line names none. Returns nothing for any other
/// kind of line.
std::optional<SourcePlace> read_trail(std::string_view line) {
  const std::string_view text = trim(line);
  const std::string_view unpunctuated = text.substr(0, text.find_last_not_of(",:") + 1);
  for (const std::string_view start : {"In file included from ", "                 from "}) {
    if (line.starts_with(start)) return read_place(unpunctuated.substr(text.find("from ") + 5));
  }
  if (line.starts_with("    inlined from ") && contains(text, " at ")) {
    return read_place(unpunctuated.substr(unpunctuated.rfind(" at ") + 4));
  }
  if (line.empty() || is_space(line.front())) return {};
  for (const std::string_view step : {":   required ", ":   recursively ", ":   in "}) {
    if (contains(line, step)) return read_place(line.substr(0, line.find(step)));
  }
  const bool names_scope = line.starts_with("In ") || contains(line, ": In ") ||
                           contains(line, ": At ") || contains(line, ": in function ");
  if (names_scope && (line.ends_with(':') || line.ends_with(','))) return SourcePlace{};
  return {};
}

/// Whether the line only counts the messages, or says that the tool gave up.
bool is_closing_remark(const std::string& line) {
  for (const char* start : {"compilation terminated.", "collect2: error: ld returned",
                            "Note: ", "clang: error: linker command failed"}) {
    if (line.starts_with(start)) return true;
  }
  const std::vector<std::string> words = split_words(line);
  return words.size() >= 2 && is_digit(line.front()) && std::ranges::all_of(words[0], is_digit) &&
         (words[1].starts_with("error") || words[1].starts_with("warning"));
}

/// The linker's complaint, without the names of its temporary files. Empty for any other line.
std::string linker_complaint(const std::string& line) {
  if (line.empty() || is_space(line.front())) return {};
  for (const char* start : {"undefined reference", "multiple definition", "relocation truncated"}) {
    const size_t at = line.find(start);
    if (at != std::string::npos) return line.substr(at, line.find(';', at) - at);
  }
  return {};
}

/// Whether it is about the compiler itself, or says why one of many overloads does not fit.
bool is_idle_note(const std::string& rest) {
  return rest.starts_with(": note:  ") || rest.ends_with("(built-in)") ||
         contains(rest, "is reported only once");
}

class LogReader {
 public:
  explicit LogReader(const std::vector<File>& files) : files_(files) {}

  std::vector<CompilerMessage> read(std::string_view log) {
    for (const std::string& line : split_lines(log)) take_line(line);
    return std::move(messages_);
  }

 private:
  void take_line(const std::string& line) {
    if (const std::optional<Heading> heading = read_heading(line);
        heading && !is_closing_remark(line)) {
      heading->kind ? take_message(*heading, line) : take_note(*heading, line);
    } else if (const std::optional<SourcePlace> step = read_trail(line)) {
      // Each step is further from the library than the one before it.
      if (step->is_in_program() && (!origin_ || is_origin_an_include_)) {
        origin_ = step;
        is_origin_an_include_ = !contains(line, "inlined") && !contains(line, ":   ");
      }
      is_skipping_ = true;
    } else if (line.starts_with(python_place) && contains(line, "\", line ")) {
      const size_t end = line.rfind("\", line ");
      start(MessageKind::error,
            {line.substr(python_place.size(), end - python_place.size()),
             leading_number(std::string_view(line).substr(end + 8))},
            line);
      messages_.back().headline.clear();
    } else if (const std::string complaint = linker_complaint(line); !complaint.empty()) {
      start(MessageKind::error, {}, complaint);
    } else if (!is_closing_remark(line)) {
      take_detail(line);
    }
  }

  void start(MessageKind kind, const SourcePlace& place, const std::string& line) {
    messages_.push_back({kind, place.line > 0 ? place.file : "", place.line, line, {line}});
    has_error_ = has_error_ || kind == MessageKind::error;
    is_skipping_ = false;
    notes_left_ = most_notes_on_a_message;
  }

  void take_message(const Heading& heading, const std::string& line) {
    const std::optional<SourcePlace> origin = std::exchange(origin_, {});
    const bool is_error = heading.kind == MessageKind::error;
    held_warning_.reset();
    notes_left_ = 0;
    is_skipping_ = true;
    if (heading.place.is_in_program() || (is_error && heading.place.line == 0)) {
      start(*heading.kind, heading.place, line);
    } else if (!is_error) {
      if (origin) held_warning_ = Heading{*origin, heading.kind, heading.rest};
    } else if (origin && !is_reported(*origin)) {
      start_moved({*origin, heading.kind, heading.rest});
    } else if (!has_error_) {
      start(MessageKind::error, heading.place, line);
    }
  }

  bool is_reported(const SourcePlace& place) const {
    return has_error_ && messages_.back().file == place.file && messages_.back().line == place.line;
  }

  void start_moved(const Heading& heading) {
    const SourcePlace& place = heading.place;
    start(heading.kind.value_or(MessageKind::other), place,
          fmt::format("{}:{}{}", place.file, place.line, heading.rest));
    is_skipping_ = true;
    const auto file = std::ranges::find(files_, place.file, &File::name);
    // A log may have thousands of these, and only the first few are shown.
    if (file == files_.end() || ++quotes_ > 4 * most_messages_of_a_kind) return;
    const std::vector<std::string> source = split_lines(file->content);
    if (place.line > source.size()) return;
    messages_.back().lines.push_back(fmt::format("{:5} | {}", place.line, source[place.line - 1]));
  }

  void take_note(const Heading& note, const std::string& line) {
    origin_.reset();
    // A warning from inside the library is the program's fault if it is about one of its variables.
    if (note.place.is_in_program() && held_warning_) start_moved(*std::exchange(held_warning_, {}));
    is_skipping_ = notes_left_ == 0 || !note.place.is_in_program() || is_idle_note(note.rest);
    if (is_skipping_) return;
    --notes_left_;
    messages_.back().lines.push_back(line);
  }

  void take_detail(const std::string& line) {
    if (is_skipping_ && (line.empty() || is_space(line.front()))) return;
    if (is_skipping_ || messages_.empty()) return start(MessageKind::other, {}, line);
    CompilerMessage& message = messages_.back();
    message.lines.push_back(line);
    // Python says what is wrong last.
    if (message.headline.empty() && !line.starts_with(' ')) message.headline = line;
  }

  const std::vector<File>& files_;
  std::vector<CompilerMessage> messages_;
  /// The place in the program that led to the next message.
  std::optional<SourcePlace> origin_;
  bool is_origin_an_include_ = false;
  std::optional<Heading> held_warning_;
  bool has_error_ = false;
  /// The indented lines that come next belong to something that was left out.
  bool is_skipping_ = false;
  size_t notes_left_ = 0;
  size_t quotes_ = 0;
};

class ErrorTracer {
 public:
  std::vector<TracedError> read(std::string_view log) {
    for (const std::string& line : split_lines(with_plain_quotes(log))) take_line(line);
    return std::move(errors_);
  }

 private:
  using Role = TracedError::Place::Role;

  static TracedError::Place traced(Role role, const SourcePlace& place) {
    return {role, place.file, place.line, place.column};
  }

  void take_line(const std::string& line) {
    if (is_closing_remark(line)) return;
    if (const std::optional<Heading> heading = read_heading(line)) {
      take_heading(*heading);
    } else if (const std::string complaint = linker_complaint(line); !complaint.empty()) {
      errors_.push_back({.text = complaint});
      is_in_error_ = false;
    } else if (const std::optional<SourcePlace> step = read_trail(line)) {
      if (contains(line, ":   ")) steps_.push_back(traced(Role::step, *step));
    } else if (is_in_error_) {
      TracedError& error = errors_.back();
      error.details += line + "\n";
      // javac gives the column only by this mark.
      if (trim(line) == "^" && error.places[0].column == 0) error.places[0].column = line.size();
    }
  }

  void take_heading(const Heading& heading) {
    const std::string text = heading.rest.substr(heading.rest.find(": ", 1) + 2);
    if (heading.kind) is_in_error_ = heading.kind == MessageKind::error;
    if (heading.kind == MessageKind::error) {
      errors_.push_back({.text = text, .places = {traced(Role::error, heading.place)}});
    } else if (is_in_error_) {
      const bool is_step = text.starts_with("in instantiation of");
      errors_.back().places.push_back(traced(is_step ? Role::step : Role::note, heading.place));
      errors_.back().details += text + "\n";
    }
    if (is_in_error_) append(errors_.back().places, steps_);
    steps_.clear();
  }

  std::vector<TracedError> errors_;
  /// GCC gives the steps before the message that they lead to, so they wait here.
  std::vector<TracedError::Place> steps_;
  bool is_in_error_ = false;
};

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

std::vector<CompilerMessage> read_compiler_log(std::string_view log,
                                               const std::vector<File>& files) {
  return LogReader(files).read(log);
}

std::vector<TracedError> trace_errors(std::string_view log) { return ErrorTracer().read(log); }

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

std::string with_plain_quotes(std::string_view text) {
  return replace_all(replace_all(text, "‘", "'"), "’", "'");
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
