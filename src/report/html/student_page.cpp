#include <algorithm>
#include <cmath>
#include <span>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/html/assets.hpp"
#include "report/html/highlight.hpp"
#include "report/html/html.hpp"
#include "report/html/pages.hpp"
#include "report/style.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

/// These limits keep a page small enough to be sent by e-mail.
constexpr size_t most_source_bytes = 200'000;
constexpr size_t most_source_lines = 5000;
constexpr size_t most_unjudged_files = 200;
/// Files with these extensions are not highlighted, since they would be coloured as C.
constexpr std::string_view prose_extensions[] = {"", ".txt", ".md", ".csv", ".dat", ".in", ".out"};
/// More tiles than this start folded.
constexpr size_t most_unfolded_tiles = 40;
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
  return {{"label", label},
          {"tally", tally_in_words(verdicts)},
          {"runs", std::move(runs)},
          {"is_unfolded", verdicts.size() <= most_unfolded_tiles}};
}

/// A diagnosis, or the error that a penalty is for.
struct ShownFault {
  Diagnosis found;
  /// With the problem's place, this is the id of its line in the source.
  std::string anchor;
  std::string cost;
};

std::vector<ShownFault> shown_faults(const classroom::ResultView& result) {
  std::vector<ShownFault> faults;
  const Diagnosis& first = result.diagnosis;
  if (first) faults.push_back({first, "fault"});
  if (const Diagnosis& error = result.penalty.error) {
    const bool is_same_line = first.file == error.file && first.line == error.line;
    faults.push_back({error, is_same_line ? "fault" : "penalty", cost_in_words(result.penalty)});
  }
  return faults;
}

Json source_values(const std::vector<File>& files, const std::vector<ShownFault>& faults) {
  Json values = Json::array();
  size_t bytes_left = most_source_bytes;
  size_t lines_left = most_source_lines;
  for (const File& file : files) {
    const bool is_binary = contains(file.content, '\0');
    std::vector<std::string> lines;
    if (!is_binary && bytes_left > 0) {
      const std::string text = replace_all(shorten(file.content, bytes_left), "\r\n", "\n");
      lines = contains(prose_extensions, to_lower(fs::path(file.name).extension().native()))
                  ? transformed(split_lines(text), as_html)
                  : highlighted_lines(text, file.name);
    }
    const bool is_cut = file.content.size() > bytes_left || lines.size() > lines_left;
    lines.resize(std::min(lines.size(), lines_left));
    lines_left -= lines.size();
    if (!is_binary) bytes_left -= std::min(bytes_left, file.content.size());
    Json shown = json_list(lines, [](const std::string& line) { return Json{{"html", line}}; });
    for (const auto& [found, anchor, cost] : faults) {
      if (found.file != file.name || found.line > lines.size()) continue;
      shown[found.line - 1].emplace("fault", title_of(found));
      shown[found.line - 1]["anchor"] = anchor;
    }
    values.push_back({{"file", printable_line(file.name)},
                      {"has_lines", !lines.empty()},
                      {"lines", std::move(shown)},
                      {"remark", is_binary ? "This file is not text."
                                 : is_cut  ? "The rest is too long to show."
                                           : ""}});
  }
  return values;
}

void add_test_values(const classroom::ResultView& result, Json& values) {
  Json strips = Json::array();
  bool has_skipped = false;
  for (const auto& [label, verdicts] : {std::pair("Open tests", result.open_verdicts),
                                        std::pair("Secret tests", result.secret_verdicts)}) {
    if (!verdicts.empty()) strips.push_back(strip_values(label, verdicts));
    has_skipped = has_skipped || contains(verdicts, std::nullopt);
  }
  values["strips"] = std::move(strips);
  values["has_skipped"] = has_skipped && !result.was_given_up;
  values["has_secret_failure"] = std::ranges::any_of(result.secret_verdicts, is_failure);

  Json failures = Json::array();
  for (const classroom::FailureView& test : result.open_failures) {
    Json failure = failure_values(test.verdict, test.message, test.evidence);
    failure["test"] = test.test;
    failure["hint"] = test.hint;
    failure["blocks"] = json_list(test.blocks, [](const File& block) {
      return Json{{"label", block.name}, {"text", block.content}};
    });
    failure["is_unfolded"] = failures.size() < most_unfolded_failures;
    failures.push_back(std::move(failure));
  }
  values["failures"] = std::move(failures);

  if (const auto& found = result.counterexample) {
    Json& example = values["counterexample"] =
        failure_values(found->verdict, found->message, found->evidence);
    example["is_minimal"] = found->is_minimal;
    example["args"] = join(found->args, " ");
  }
}

Json titled_group_values(const std::vector<engine::TitledGroup>& groups) {
  if (groups.empty()) return nullptr;
  const auto row = [](const engine::TitledGroup& group) {
    return Json{{"group", group.title},
                {"hint", group.hint},
                {"tally", tally_in_words(group)},
                {"kind", group.failed > 0              ? "WA"
                         : group.passed == group.tests ? "AC"
                                                       : "skipped"}};
  };
  return {{"rows", json_list(groups, row)}};
}

Json group_values(const classroom::ResultView& result) {
  const std::vector<engine::GroupScore>& groups = result.groups;
  Json rows = Json::array();
  for (const engine::GroupScore& group : telling_groups(groups)) {
    rows.push_back({{"group", name_and_title(group, result.titled_groups)},
                    {"earned", score_out_of(group.score, group.max_score)},
                    {"unmet_need", group.unmet_need}});
  }
  if (rows.empty()) return nullptr;
  return {{"rows", std::move(rows)},
          {"whole", score_out_of(groups.front().score, groups.front().max_score)}};
}

Json result_values(const classroom::ResultView& result, size_t place) {
  const auto fault_values = [&](const ShownFault& fault) {
    Json values = diagnosis_values(fault.found);
    values["source"] = fmt::format("#{}-{}", fault.anchor, place);
    values["cost"] = fault.cost;
    return values;
  };
  const std::vector<ShownFault> faults = shown_faults(result);
  Json values = {{"verdict", to_string(result.verdict)},
                 {"words", in_words(result.verdict)},
                 {"is_judge_error", result.verdict == Verdict::je},
                 {"language", result.language},
                 {"time_limit", to_string(result.time_limit)},
                 {"memory_limit", to_string(result.memory_limit)},
                 {"compile_log", result.compile_log},
                 {"notes", result.notes},
                 {"groups", group_values(result)},
                 {"titled_groups", titled_group_values(result.titled_groups)},
                 {"faults", json_list(faults, fault_values)},
                 {"files", source_values(result.files, faults)},
                 {"shows_source", result.verdict != Verdict::ac || result.penalty}};
  add_test_values(result, values);
  return values;
}

Json adjustment_values(const classroom::StudentView& student) {
  constexpr std::string_view labels[] = {"Extension", "Late", "Set by the teacher", "Excused",
                                         "Adjusted"};
  Json values = Json::array();
  for (const classroom::ProblemView& problem : student.problems) {
    if (!problem.result || !problem.result->penalty || problem.is_excused) continue;
    values.push_back({{"label", "Memory error"},
                      {"about", problem.id},
                      {"points", "−" + format_score(problem.result->penalty.points, HUGE_VAL)},
                      {"reason", reason_in_words(problem.result->penalty)}});
  }
  for (const Adjustment& adjustment : student.adjustments) {
    const std::string size = format_points(std::round(std::abs(adjustment.points) * 100) / 100);
    values.push_back(
        {{"label", labels[static_cast<int>(adjustment.kind)]},
         {"about", adjustment.problem ? student.problems[*adjustment.problem].id : ""},
         {"points", adjustment.points == 0 ? "" : (adjustment.points < 0 ? "−" : "+") + size},
         {"reason", adjustment.kind == Adjustment::Kind::excused ? adjustment.after_label
                                                                 : adjustment.reason}});
  }
  return values;
}

Json unjudged_values(const std::vector<classroom::Remark>& unjudged) {
  if (unjudged.empty()) return nullptr;
  const std::span shown(unjudged.data(), std::min(unjudged.size(), most_unjudged_files));
  Json rows = Json::array();
  for (const auto& [path, reason] : shown) {
    rows.push_back({{"path", printable_line(path, 300)}, {"why", printable_line(reason, 300)}});
  }
  const size_t more = unjudged.size() - shown.size();
  return {{"rows", std::move(rows)}, {"more", more == 0 ? "" : count_of(more, "more file")}};
}

}  // namespace

std::string work_html(const classroom::ProblemView& problem, bool unfolds_source) {
  Json values = result_values(problem.result.value(), 1);
  values["place"] = 1;
  if (unfolds_source) values["shows_source"] = true;
  return fill_template(embedded::work_mustache(), values);
}

std::string source_html(const std::vector<File>& files) {
  return fill_template(embedded::source_mustache(),
                       {{"files", source_values(files, {})}, {"shows_source", true}});
}

std::string student_page(const classroom::StudentView& student) {
  Json problems = Json::array();
  size_t place = 0;
  for (const classroom::ProblemView& problem : student.problems) {
    const std::optional<classroom::ResultView>& result = problem.result;
    const std::optional<double> mark = problem.mark;
    const std::optional<double> earned =
        result && result->penalty ? result->penalty.score_before : problem.score;
    ++place;
    // Whoever is excused from everything has no marks, but may still learn from the tests.
    if (student.is_excused && !result) continue;
    problems.push_back(
        {{"place", place},
         {"problem", problem.id},
         {"mark", mark ? format_score(*mark, problem.points) : ""},
         {"score", earned && earned != mark ? format_score(*earned, problem.points) : ""},
         {"names", problem.names},
         {"most", format_points(problem.points)},
         {"is_waived", problem.is_excused},
         {"why_no_points", problem.is_excused ? "" : why_no_points(problem)},
         {"comments", problem.comments},
         {"work", result ? result_values(*result, place) : Json()}});
  }
  const std::string name = printable_line(student.name);
  const Json adjustments = adjustment_values(student);
  return render_page(
      embedded::student_mustache(),
      {{"title", student.title.empty() ? name : name + " · " + student.title},
       {"course", student.title},
       {"name", name},
       {"id", student.id == student.name ? "" : printable_line(student.id)},
       {"total", student.total ? format_score(*student.total, student.max_total) : ""},
       {"max_total", format_points(student.max_total)},
       {"is_excused", student.is_excused},
       {"leaves_out_own_marks", student.leaves_out_own_marks},
       {"comments", student.comments},
       {"has_adjustments", !adjustments.empty()},
       {"adjustments", adjustments},
       {"unjudged", unjudged_values(student.unjudged)},
       {"problems", std::move(problems)}});
}

}  // namespace judge::report
