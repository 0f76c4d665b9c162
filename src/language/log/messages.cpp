// Reads a log as messages, each at a place in the program's own files.

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/strings.hpp"
#include "language/log/lines.hpp"

namespace judge::language {
namespace {

constexpr size_t most_notes_on_a_message = 2;
/// A log may have thousands of messages to quote the source for, and only the first few are shown.
constexpr size_t most_quoted_lines = 16;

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
    if (file == files_.end() || ++quotes_ > most_quoted_lines) return;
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

}  // namespace

std::vector<CompilerMessage> read_compiler_log(std::string_view log,
                                               const std::vector<File>& files) {
  return LogReader(files).read(log);
}

}  // namespace judge::language
