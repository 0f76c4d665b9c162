#include "cli/intake.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/text/classroom/matching.hpp"

namespace judge::cli {
namespace {

/// `names` is in the order of the enumeration.
template <typename Choice>
Choice parse_intake_choice(std::string_view option, const std::string& value,
                           const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, to_lower(value));
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  throw Error(fmt::format("{} cannot be '{}'", option, printable_line(value)),
              suggest(value, names));
}

}  // namespace

std::vector<Argument> IntakeArguments::arguments() {
  return {{"--dry-run", &dry_run, "Show who handed in what, and judge nothing"},
          {"--layout", &layout,
           "folders, canvas, moodle, blackboard, gradescope or lemon (default: detected)", "NAME"},
          {"--attempt", &attempt, "Which attempt counts: latest (default), first or best", "RULE"},
          {"--name-encoding", &name_encoding,
           "Of file names that are not UTF-8, such as GBK or CP949", "NAME"}};
}

classroom::ScanOptions IntakeArguments::scan_options(const Course& course,
                                                     const std::string& assignment,
                                                     const std::vector<CourseProblem>& graded,
                                                     const fs::path& out) const {
  classroom::ScanOptions options{.names = {.encoding = name_encoding}, .out = out};
  if (!layout.empty()) {
    options.layout = parse_intake_choice<classroom::Layout>(
        "--layout", layout,
        {std::begin(classroom::layout_names), std::end(classroom::layout_names)});
  }
  if (!name_encoding.empty() && to_utf8("a", name_encoding) != "a") {
    throw Error(fmt::format("'{}' is not an encoding of file names", printable_line(name_encoding)),
                "Give one such as GBK, CP949, CP932, BIG5 or CP850.");
  }
  const course::Assignment* assigned =
      assignment.empty() ? nullptr : &course::find_assignment(course, assignment);
  options.rules.any_source =
      graded.size() == 1 && (assigned == nullptr || assigned->problems.size() <= 1);
  return options;
}

course::AttemptRule IntakeArguments::attempt_rule(const course::Assignment* assignment) const {
  if (attempt.empty())
    return assignment != nullptr ? assignment->attempt : course::AttemptRule::latest;
  return parse_intake_choice<course::AttemptRule>("--attempt", attempt,
                                                  course::attempt_rule_names());
}

std::vector<std::string> words_in_sheets(const std::vector<std::string>& paths) {
  std::string text;
  for (const std::string& path : paths) {
    std::error_code ignored;
    // Whatever is wrong with the file is reported when it is read as a sheet.
    if (fs::is_regular_file(path, ignored)) text += decode_text(read_file(path)).text + "\n";
  }
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == ';' || c == '"'; }, ' ');
  return split_words(text);
}

void print_matching(Session& session, const classroom::Class& found,
                    const std::vector<CourseProblem>& graded) {
  print(session.wants_json() ? report::matching_json(found, graded)
                             : report::render_matching(found, graded, session.style()));
}

}  // namespace judge::cli
