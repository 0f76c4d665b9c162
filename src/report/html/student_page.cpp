#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "classroom/feedback.hpp"
#include "report/html/assets.hpp"
#include "report/html/html.hpp"
#include "report/html/pages.hpp"
#include "report/style.hpp"
#include "report/tally.hpp"

namespace judge::report {
namespace {

/// So that a page can still be sent by e-mail.
constexpr size_t most_source_bytes = 200'000;
constexpr size_t most_source_lines = 5000;
/// Later failures start folded.
constexpr size_t most_unfolded_failures = 3;

Json strip_values(std::string_view label, const Verdicts& verdicts) {
  Json runs = Json::array();
  for (auto first = verdicts.begin(); first != verdicts.end();) {
    const auto last =
        std::find_if(first, verdicts.end(), [&](auto each) { return each != *first; });
    runs.push_back(
        {{"kind", *first ? to_string(**first) : "skipped"},
         {"letters", std::string(static_cast<size_t>(last - first), letter_of(*first))}});
    first = last;
  }
  return {{"label", label}, {"tally", tally_in_words(verdicts)}, {"runs", std::move(runs)}};
}

Json source_values(const std::vector<File>& files) {
  Json values = Json::array();
  size_t bytes_left = most_source_bytes;
  size_t lines_left = most_source_lines;
  for (const File& file : files) {
    const bool is_binary = contains(file.content, '\0');
    std::vector<std::string> lines;
    if (!is_binary && bytes_left > 0) {
      lines = split_lines(replace_all(shorten(file.content, bytes_left), "\r\n", "\n"));
    }
    const bool is_cut = file.content.size() > bytes_left || lines.size() > lines_left;
    lines.resize(std::min(lines.size(), lines_left));
    lines_left -= lines.size();
    if (!is_binary) bytes_left -= std::min(bytes_left, file.content.size());
    values.push_back({{"file", printable_line(file.name)},
                      {"has_lines", !lines.empty()},
                      {"lines", lines},
                      {"remark", is_binary ? "This file is not text."
                                 : is_cut  ? "The rest is too long to show."
                                           : ""}});
  }
  return values;
}

void add_test_values(const classroom::Feedback& feedback, Json& values) {
  Json strips = Json::array();
  bool has_skipped = false;
  for (const auto& [label, verdicts] : {std::pair("Open tests", verdicts_of(feedback.open_tests)),
                                        std::pair("Secret tests", feedback.secret_verdicts)}) {
    if (!verdicts.empty()) strips.push_back(strip_values(label, verdicts));
    has_skipped = has_skipped || contains(verdicts, std::nullopt);
  }
  values["strips"] = std::move(strips);
  values["has_skipped"] = has_skipped;
  values["has_secret_failure"] = std::ranges::any_of(
      feedback.secret_verdicts, [](auto verdict) { return verdict && verdict != Verdict::ac; });

  Json failures = Json::array();
  for (const TestResult& test : feedback.open_tests) {
    if (!test.verdict || !test.evidence) continue;
    Json failure = failure_values(*test.verdict, test.message, *test.evidence);
    failure["test"] = test.name;
    failure["is_unfolded"] = failures.size() < most_unfolded_failures;
    failures.push_back(std::move(failure));
  }
  values["failures"] = std::move(failures);

  if (const auto& found = feedback.counterexample) {
    Json& example = values["counterexample"] =
        failure_values(found->verdict, found->message, found->evidence);
    example["is_minimal"] = found->is_minimal;
    example["args"] = join(found->args, " ");
  }
}

Json group_values(const std::vector<engine::GroupScore>& groups) {
  Json rows = Json::array();
  for (const engine::GroupScore& group : telling_groups(groups)) {
    rows.push_back({{"group", group.name},
                    {"earned", score_out_of(group.score, group.max_score)},
                    {"unmet_need", group.unmet_need}});
  }
  if (rows.empty()) return nullptr;
  return {{"rows", std::move(rows)},
          {"whole", score_out_of(groups.front().score, groups.front().max_score)}};
}

Json feedback_values(const classroom::Feedback& feedback) {
  Json values = {{"verdict", to_string(feedback.verdict)},
                 {"words", in_words(feedback.verdict)},
                 {"is_judge_error", feedback.verdict == Verdict::je},
                 {"language", feedback.language},
                 {"time_limit", to_string(feedback.time_limit)},
                 {"memory_limit", to_string(feedback.memory_limit)},
                 {"compile_log", feedback.compile_log},
                 {"notes", feedback.notes},
                 {"groups", group_values(feedback.groups)},
                 {"files", source_values(feedback.files)},
                 {"is_rejected", feedback.verdict != Verdict::ac}};
  add_test_values(feedback, values);
  return values;
}

Json adjustment_values(const Grading& grading, const classroom::StudentMarks& student) {
  constexpr std::string_view labels[] = {"Extension", "Late", "Set by the teacher", "Excused"};
  Json values = Json::array();
  for (const classroom::Adjustment& adjustment : student.adjustments) {
    const std::string size = format_points(std::round(std::abs(adjustment.points) * 100) / 100);
    values.push_back(
        {{"label", labels[static_cast<int>(adjustment.kind)]},
         {"about", adjustment.problem ? grading.problems[*adjustment.problem].id : ""},
         {"points", adjustment.points == 0 ? "" : (adjustment.points < 0 ? "−" : "+") + size},
         {"reason", adjustment.reason}});
  }
  return values;
}

}  // namespace

std::string student_page(const Grading& grading, const classroom::StudentMarks& student,
                         const std::vector<Language>& languages) {
  Json problems = Json::array();
  for (size_t index = 0; index < grading.problems.size(); ++index) {
    const CourseProblem& problem = grading.problems[index];
    const auto& graded = student.submissions[index];
    const std::optional<double> mark = student.mark(index);
    const std::optional<double> score = student.score(index);
    problems.push_back(
        {{"place", index + 1},
         {"problem", problem.id},
         {"mark", mark ? format_score(*mark, problem.points) : ""},
         {"score", score && score != mark ? format_score(*score, problem.points) : ""},
         {"most", format_points(problem.points)},
         {"work", graded ? feedback_values(classroom::feedback_for(*graded, languages)) : Json()}});
  }
  const std::optional<double> total = student.total();
  const std::string name = printable_line(student.name);
  return render_page(embedded::student_mustache(),
                     {{"title", grading.title.empty() ? name : name + " · " + grading.title},
                      {"course", grading.title},
                      {"name", name},
                      {"id", student.id == student.name ? "" : printable_line(student.id)},
                      {"total", total ? format_score(*total, grading.max_total()) : ""},
                      {"max_total", format_points(grading.max_total())},
                      {"is_excused", student.excused},
                      {"has_adjustments", !student.adjustments.empty()},
                      {"adjustments", adjustment_values(grading, student)},
                      {"problems", std::move(problems)}});
}

}  // namespace judge::report
