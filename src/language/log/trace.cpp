// Reads a log for judge's own use, with every place that led to each error.

#include <utility>
#include "base/strings.hpp"
#include "language/log/lines.hpp"

namespace judge::language {
namespace {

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

}  // namespace

std::vector<TracedError> trace_errors(std::string_view log) { return ErrorTracer().read(log); }

}  // namespace judge::language
