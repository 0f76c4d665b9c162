#include "classroom/marks/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/marks/overrides_sheet.hpp"

namespace judge::classroom {
namespace {

std::vector<std::string> known_override_keys() {
  return split_words(
      "student assignment problem file extension handed_in excused score adjust reason comment "
      "work in_full");
}

/// The points of each problem that the entry can be about.
using PointsById = std::map<std::string, double>;

void read_override_scope(const Yaml& yaml, const Course& course, PointsById& points,
                         Override& entry) {
  if (const Yaml assignment = yaml["assignment"]) {
    entry.assignment = assignment.text();
    try {
      const course::Assignment& found = course::find_assignment(course, entry.assignment);
      std::erase_if(points,
                    [&](const auto& each) { return !contains(found.problems, each.first); });
    } catch (const Error& error) {
      assignment.fail(error.message(), error.remedy());
    }
  }
  const Yaml problem = yaml["problem"];
  if (!problem) return;
  entry.problem = problem.text();
  if (!points.contains(entry.problem)) {
    std::vector<std::string> ids;
    for (const auto& each : points) ids.push_back(each.first);
    problem.fail(fmt::format("{} has no problem '{}'",
                             entry.assignment.empty() ? "the course" : entry.assignment,
                             printable_line(entry.problem)),
                 suggest(entry.problem, ids));
  }
  points = {{entry.problem, points[entry.problem]}};
}

/// "2 days", "36h", "1 week": a count and the hours in its unit.
std::optional<std::pair<int, int>> extension_length(const std::string& written) {
  const std::string text = to_lower(trim(written.starts_with('+') ? written.substr(1) : written));
  const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  if (digits == 0 || digits > 3) return std::nullopt;
  for (const auto& [spellings, hours] :
       {std::pair("h hr hrs hour hours", 1), {"d day days", 24}, {"w week weeks", 7 * 24}}) {
    if (contains(split_words(spellings), trim(text.substr(digits)))) {
      return std::pair(std::stoi(text), hours);
    }
  }
  return std::nullopt;
}

double sum_of_points(const PointsById& points) {
  double sum = 0;
  for (const auto& each : points) sum += each.second;
  return sum;
}

void read_manual_score(const Yaml& score, const PointsById& points, Override& entry) {
  const double most = sum_of_points(points);
  entry.score = score.number();
  if (entry.score < 0 || entry.score > most + 1e-9) {
    score.fail(fmt::format("a score of {} is not between 0 and {}", score.text(), most),
               entry.score < 0 ? "To take points off, write 'adjust' in place of 'score'."
                               : "Give the mark in the points that judge.yaml sets.");
  }
  if (entry.reason.empty()) score.fail("a manual score needs a reason", "Add 'reason:'.");
  if (entry.excused) score.fail("excused work has no score", "Keep one of the two.");
  if (!trim(score.text()).starts_with('+')) return;
  entry.warning = fmt::format(
      "{}: 'score: {}' sets the mark to {}. To add points to the mark, write 'adjust' in its "
      "place.",
      entry.place(), trim(score.text()), *entry.score);
}

void read_adjustment(const Yaml& adjust, const PointsById& points, Override& entry) {
  const double most = sum_of_points(points);
  const double amount = adjust.number();
  if (most > 0 && std::abs(amount) > most + 1e-9) {
    adjust.fail(
        fmt::format("an adjustment of {} is more than the {} points on offer", adjust.text(), most),
        "Give it in the points that judge.yaml sets.");
  }
  if (entry.excused) adjust.fail("excused work has no mark to adjust", "Keep one of the two.");
  entry.adjust = amount;
}

/// Throws if the entry still has a placeholder from a line that "Needs a look" offered.
void refuse_placeholders(const Yaml& yaml, const PointsById& points) {
  constexpr const char* placeholders[][3] = {
      {"problem", "PROBLEM", "the problem's id"},
      {"file", "FILE", "the path of one of the student's files or folders"},
      {"score", "POINTS", "the mark"},
      {"handed_in", "TIME", "a time, such as 2026-11-01 19:30"},
      {"extension", "DATE", "the new deadline, or a length such as '2 days'"},
      {"reason", "REASON", "your reason, which the student will read"}};
  for (const auto& [key, word, meaning] : placeholders) {
    const Yaml value = yaml[key];
    if (!value.is_scalar() || value.text() != word || points.contains(word)) continue;
    value.fail(fmt::format("{} only marks the place for a value", word),
               fmt::format("Replace it with {}.", meaning));
  }
}

Override read_override(const Yaml& yaml, const Course& course, PointsById points,
                       const std::vector<std::string>& keys) {
  yaml.allow_keys(keys);
  for (const auto& [key, value] : yaml.entries()) {
    if (!value) key.fail(fmt::format("'{}' has no value", key.text()), "Give one, or remove it.");
  }
  refuse_placeholders(yaml, points);
  Override entry{.where = yaml.where(), .student = yaml.required("student").text()};
  read_override_scope(yaml, course, points, entry);
  if (const Yaml reason = yaml["reason"]) entry.reason = join(split_words(reason.text()), " ");
  if (const Yaml excused = yaml["excused"]) entry.excused = excused.boolean();
  if (const Yaml extension = yaml["extension"]) {
    extended_due(extension, course::Deadline());
    entry.extension = extension;
  }
  if (const Yaml time = yaml["handed_in"]) {
    course::read_time(time, course::Zone(), course::TimeUse::hand_in);
    entry.handed_in = time;
  }
  if (const Yaml score = yaml["score"]) read_manual_score(score, points, entry);
  if (const Yaml adjust = yaml["adjust"]) read_adjustment(adjust, points, entry);
  if (const Yaml comment = yaml["comment"])
    entry.comment = trim(replace_all(comment.text(), "\r\n", "\n"));
  if (const Yaml work = yaml["work"]) entry.work = to_lower(trim(work.text()));
  if (const Yaml name = yaml["name"]) entry.name = name.text();
  if (const Yaml file = yaml["file"]) {
    if (trim(file.text()).empty()) file.fail("'file' has no value", "Give one, or remove it.");
    if (entry.problem.empty())
      file.fail("this entry does not say which problem the file is for", "Add 'problem:'.");
    entry.file = file;
  }
  if (const Yaml in_full = yaml["in_full"]) entry.in_full = in_full.boolean();
  const bool is_for_once = yaml["excused"] || entry.score || entry.handed_in || entry.file ||
                           entry.in_full || entry.adjust || !entry.comment.empty();
  if (!is_for_once && !entry.extension) {
    yaml.fail("this entry changes nothing",
              entry.reason.empty()
                  ? "Add adjust, comment, file, extension, handed_in, in_full, excused or score."
                  : "Add what the reason is for, such as 'adjust', or give it as 'comment'.");
  }
  // The only entry that makes sense for a whole term is an extension by a length of time.
  if (entry.assignment.empty() && entry.problem.empty() && course.assignments.size() > 1 &&
      (is_for_once || !extension_length(entry.extension->text()))) {
    yaml.fail("this entry does not say which work it is about", "Add 'assignment:' or 'problem:'.");
  }
  return entry;
}

}  // namespace

fs::path own_overrides_file(const Course& course) {
  if (course.file.empty()) return {};
  const fs::path folder = course.file.parent_path();
  if (name_exists(folder / "overrides.yaml")) return folder / "overrides.yaml";
  if (!path_exists(folder / "overrides.yml")) return {};
  throw Error({display_path(folder / "overrides.yml")}, "judge does not read a file of this name",
              "Rename it to overrides.yaml.");
}

course::Instant extended_due(const Yaml& extension, const course::Deadline& deadline) {
  const std::string& text = extension.text();
  if (const auto length = extension_length(text)) {
    const auto [count, hours] = *length;
    return hours == 1 ? deadline.due + std::chrono::hours(count)
                      : deadline.zone.days_after(deadline.due, count * hours / 24);
  }
  if (std::ranges::count_if(text, is_digit) < 4) {
    extension.fail(fmt::format("'{}' is no length and no date", printable_line(text, 60)),
                   "Write it like '2 days', '36 hours' or '2026-11-03 20:00'.");
  }
  return course::read_time(extension, deadline.zone, course::TimeUse::deadline);
}

std::vector<Override> read_overrides(const fs::path& file, const Course& course,
                                     const std::vector<CourseProblem>& graded) {
  std::vector<std::string> keys = known_override_keys();
  const Yaml yaml = is_named_as_a_sheet(file) ? read_overrides_sheet(file, course.encoding, keys)
                                              : Yaml::load(file);
  if (is_named_as_a_sheet(file)) keys.emplace_back("name");
  if (yaml && !yaml.is_list()) {
    yaml.fail("expected a list of overrides",
              "Start each entry with '- student: NAME'. If it is a sheet, end its name in .csv.");
  }
  constexpr size_t most_overrides = 50'000;
  if (yaml.items().size() > most_overrides) {
    yaml.fail("this file has more than " + count_of(most_overrides, "override"),
              "Give each term a file of its own.");
  }
  PointsById points;
  for (const auto* problems : {&course.problems, &graded}) {
    for (const CourseProblem& problem : *problems) points[problem.id] = problem.points;
  }
  std::vector<Override> entries;
  for (const Yaml& item : yaml.items())
    entries.push_back(read_override(item, course, points, keys));
  return entries;
}

bool is_filled_in(const fs::path& sheet, const std::string& encoding) try {
  return !read_overrides_sheet(sheet, encoding, known_override_keys()).items().empty();
} catch (const Error&) {
  return true;
}

}  // namespace judge::classroom
