#include "report/text/classroom/classroom.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/classroom/class_marks.hpp"
#include "report/text/table.hpp"
#include "report/text/terminal.hpp"

namespace judge::report {
namespace {

Cell submission_cell(const std::optional<classroom::JudgedHandIn>& submission) {
  if (!submission) return {"-    ", Ink::dim};
  const SubmissionResult& result = submission->result;
  const std::string score = result.score ? format_score(*result.score, result.max_score) : "?";
  const bool is_partial = result.verdict != Verdict::ac && result.score > 0;
  return {fmt::format("{} {:<3}", score, to_string(result.verdict)),
          is_partial ? Ink::doubtful : ink_of(result.verdict)};
}

/// Over the students whose mark is known. If that is not most of those who handed work in, the
/// mean would be little but the zeros of those who did not.
template <typename ScoreOf, typename HasWork>
std::string mean_score(const Grading& grading, double most, const ScoreOf& score_of,
                       const HasWork& has_work) {
  double sum = 0;
  double count = 0;
  int known_ahead = 0;
  bool all_full = true;
  for (const classroom::StudentMarks& student : grading.students) {
    if (student.excused) continue;
    const std::optional<double> score = score_of(student);
    if (has_work(student)) known_ahead += score ? 1 : -1;
    if (score) {
      sum += *score;
      ++count;
      all_full = all_full && *score == most;
    }
  }
  return count == 0 || known_ahead < 0 ? "?" : format_score(all_full ? most : sum / count, most);
}

Table marks_table(const Grading& grading) {
  // Scores line up, with the verdicts to their right.
  constexpr std::string_view no_verdict = "    ";
  Table table{.columns = {{"Student"}}};
  std::vector<Cell> means = {{"Mean", Ink::dim}};
  std::vector<Cell> points = {{"Out of", Ink::dim}};
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    const auto score_of = [&](const classroom::StudentMarks& student) {
      return student.score(index);
    };
    const auto has_work = [&](const classroom::StudentMarks& student) {
      return student.submissions[index].has_value();
    };
    table.columns.push_back({problem.id, true});
    means.push_back(
        {mean_score(grading, problem.points, score_of, has_work).append(no_verdict), Ink::dim});
    points.push_back({format_points(problem.points).append(no_verdict), Ink::dim});
  }
  const double most = grading.max_total();
  table.columns.push_back({"Total", true});
  const auto total_of = [](const classroom::StudentMarks& student) { return student.total(); };
  const auto has_any_work = [](const classroom::StudentMarks& student) {
    return std::ranges::any_of(student.submissions,
                               [](const auto& one) { return one.has_value(); });
  };
  means.push_back({mean_score(grading, most, total_of, has_any_work), Ink::dim});
  points.push_back({format_points(most), Ink::dim});

  for (const classroom::StudentMarks& student : grading.students) {
    std::vector<Cell>& row = table.rows.emplace_back();
    row.push_back({grading.label(student.id, student.name)});
    for (const auto& submission : student.submissions) row.push_back(submission_cell(submission));
    const std::optional<double> total = student.total();
    const Cell no_total = student.excused ? Cell{"EX", Ink::dim} : Cell{"?", Ink::alarm};
    row.push_back(total ? Cell{format_score(*total, most), Ink::bold} : no_total);
  }
  table.rows.insert(table.rows.end(), {{}, means, points});
  return table;
}

std::string render_verdict_key(const Grading& grading, const Style& style) {
  std::map<Verdict, size_t> counts;
  size_t missing = 0;
  for (const classroom::StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      ++(submission ? counts[submission->result.verdict] : missing);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {} ({})", to_string(verdict), in_words(verdict), count));
  }
  if (missing > 0) parts.push_back(fmt::format("- not handed in ({})", missing));
  std::string text;
  std::string line;
  for (const std::string& part : parts) {
    if (!line.empty() && line.size() + part.size() + 3 > std::min<size_t>(style.width, 90)) {
      text += paint(std::exchange(line, {}), Ink::dim, style) + "\n";
    }
    line += line.empty() ? part : "   " + part;
  }
  return text + paint(line, Ink::dim, style) + "\n";
}

/// One remark for each cause: a broken checker fails the whole class in the same way.
std::vector<classroom::Remark> judge_errors(const Grading& grading) {
  std::map<std::string, std::vector<std::string>> paths_by_cause;
  for (const classroom::StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      if (!submission || submission->result.score || student.excused || student.total()) continue;
      std::vector<std::string>& paths = paths_by_cause[submission->result.message];
      if (!contains(paths, submission->path)) paths.push_back(submission->path);
    }
  }
  std::vector<classroom::Remark> remarks;
  for (const auto& [cause, paths] : paths_by_cause) {
    const std::string others =
        paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : "";
    remarks.push_back({paths.front() + others, cause});
  }
  return remarks;
}

}  // namespace

std::string render_class(const Grading& grading, const Style& style) {
  std::vector<std::string> heading = {count_of(grading.students.size(), "student"),
                                      render_sandbox(grading.sandbox, style)};
  if (!grading.title.empty()) {
    heading.insert(heading.begin(), paint(printable_line(grading.title), Ink::bold, style));
  }
  return join_sections({join(heading, " · ") + "\n" + render_layout(grading),
                        render_table(marks_table(grading), style),
                        render_verdict_key(grading, style), render_adjustments(grading, style),
                        render_changes(grading, style), render_gradebook(grading, style),
                        render_notes(grading.warnings, style),
                        render_remarks("Not judged", Ink::doubtful, grading.unmatched, style),
                        render_remarks("Needs a look", Ink::doubtful, grading.doubts, style),
                        render_remarks("Judge errors: these marks are blank", Ink::alarm,
                                       judge_errors(grading), style)});
}

std::string render_share(const ShareSummary& share, const fs::path& out) {
  return printable(
      fmt::format("Graded share {}/{}: {} of {}, {}. Wrote {}.\nWhen every share is done, run: "
                  "judge merge {}\n",
                  share.shard, share.shards, share.student_ids.size(),
                  count_of(share.class_size, "student"), count_of(share.submissions, "submission"),
                  display_path(share.file), shell_quote(display_path(out))));
}

}  // namespace judge::report
