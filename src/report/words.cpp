#include "report/words.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>

#include "base/strings.hpp"
#include "report/style.hpp"

namespace judge::report {

std::vector<std::pair<std::optional<Verdict>, size_t>> count_verdicts(const Verdicts& verdicts) {
  std::map<std::optional<Verdict>, size_t> counts;
  for (const std::optional<Verdict> verdict : verdicts) ++counts[verdict];
  std::vector<std::pair<std::optional<Verdict>, size_t>> ordered(counts.begin(), counts.end());
  std::stable_partition(ordered.begin(), ordered.end(),
                        [](const auto& each) { return each.first.has_value(); });
  return ordered;
}

char letter_of(std::optional<Verdict> verdict) {
  if (!verdict) return '-';
  return verdict == Verdict::ac ? '.' : to_string(*verdict).front();
}

std::string tally_in_words(const Verdicts& verdicts) {
  std::vector<std::string> parts;
  for (const auto& [verdict, count] : count_verdicts(verdicts)) {
    parts.push_back(fmt::format("{} {}", count, verdict ? in_words(*verdict) : "not run"));
  }
  return join(parts, ", ");
}

std::string score_out_of(double score, std::optional<double> most) {
  if (!most || std::isinf(*most)) return format_points(score);
  return fmt::format("{} of {}", format_score(score, *most), format_points(*most));
}

std::string result_in_words(std::optional<double> mark, double points,
                            std::optional<Verdict> verdict) {
  return fmt::format("{} ({})", mark ? score_out_of(*mark, points) : "no mark yet",
                     verdict ? in_words(*verdict) : "not handed in");
}

std::string why_no_points(const classroom::ProblemView& problem) {
  using Kind = course::Credit::Kind;
  if (!problem.result || problem.score != 0.0 || problem.points == 0 || problem.result->penalty)
    return {};
  const classroom::ResultView& result = *problem.result;
  Verdicts verdicts = result.open_verdicts;
  append(verdicts, result.secret_verdicts);
  const auto passed = static_cast<size_t>(std::ranges::count(verdicts, Verdict::ac));
  if (std::ranges::none_of(verdicts, is_failure)) return {};
  const std::string although =
      passed == 0 ? "" : ", although your program passed " + count_of(passed, "test");
  if (problem.credit == Kind::all_or_nothing ||
      (problem.credit == Kind::by_package && result.groups.empty())) {
    return fmt::format(
        "This problem is all or nothing: it earns its points only if every test passes. That is "
        "why the score is 0{}.",
        although);
  }
  if (passed == 0) return {};
  if (problem.credit == Kind::per_test)
    return fmt::format("The samples earn no points. That is why the score is 0{}.", although);
  if (problem.credit != Kind::per_group) return {};
  return fmt::format(
      "A group of tests earns its points only if all of them pass. That is why the score is 0{}.",
      although);
}

std::vector<engine::GroupScore> telling_groups(const std::vector<engine::GroupScore>& groups) {
  std::vector<engine::GroupScore> telling;
  for (const engine::GroupScore& group : groups) {
    const bool is_the_whole = group.depth == 0 || (group.name == "secret" && group.depth == 1);
    const bool has_say = !is_the_whole || !group.unmet_need.empty();
    if (has_say && !group.name.empty() && group.max_score != 0) telling.push_back(group);
  }
  return telling;
}

std::string tally_in_words(const engine::TitledGroup& group) {
  const size_t not_run = group.tests - group.passed - group.failed;
  if (not_run == group.tests) return "not run";
  return fmt::format("{} of {} passed{}", group.passed, group.tests,
                     not_run == 0 ? "" : fmt::format(", {} not run", not_run));
}

std::string name_and_title(const engine::GroupScore& group,
                           const std::vector<engine::TitledGroup>& titled) {
  const auto own = std::ranges::find(titled, group.name, &engine::TitledGroup::name);
  if (own == titled.end() || group.name.ends_with("/" + own->title)) return group.name;
  return fmt::format("{} ({})", group.name, own->title);
}

std::string place_in_words(const Diagnosis& diagnosis) {
  const std::string run = !diagnosis.test.empty() ? ", on test " + diagnosis.test
                          : diagnosis.is_secret   ? ", on a secret test"
                                                  : "";
  return printable_line(fmt::format("{}, line {}{}", diagnosis.file, diagnosis.line, run));
}

std::string reason_in_words(const engine::Penalty& penalty) {
  return fmt::format("{}, in {}", title_of(penalty.error), place_in_words(penalty.error));
}

std::string cost_in_words(const engine::Penalty& penalty) {
  return fmt::format("The tests gave {}, and this memory error costs {}.",
                     format_score(penalty.score_before, HUGE_VAL),
                     format_score(penalty.points, HUGE_VAL));
}

std::vector<Remark> penalty_remarks(const Grading& grading) {
  std::vector<Remark> remarks;
  for (const StudentMarks& student : grading.students) {
    for (const auto& work : student.submissions) {
      if (!work || !work->result.penalty) continue;
      const engine::Penalty& penalty = work->result.penalty;
      remarks.push_back({fmt::format("{}, {}", grading.label(student), work->result.problem),
                         fmt::format("-{}, {}", format_score(penalty.points, HUGE_VAL),
                                     reason_in_words(penalty))});
    }
  }
  return remarks;
}

std::string_view status_name(engine::Finding::Status status) {
  constexpr std::string_view names[] = {"ok", "warning", "missing", "failed"};
  return names[static_cast<int>(status)];
}

std::string describe_totals(const classroom::MarkChange& change) {
  const auto shown = [](std::optional<double> total) {
    return total ? fmt::format("{:.10g}", std::round(*total * 100) / 100) : "blank";
  };
  if (!change.before && change.after)
    return "there was no total, and it is now " + shown(change.after);
  if (change.before == change.after) return "the total is still " + shown(change.after);
  return fmt::format("the total was {}, and is now {}", shown(change.before), shown(change.after));
}

std::string doubt_heading(const classroom::DoubtGroup& group) {
  return group.cause +
         (group.may_change_mark ? ". A mark may depend on this." : ". No mark depends on this.");
}

std::string doubt_subject(const classroom::ListedDoubt& entry) {
  const std::string& path = entry.doubt.path;
  const bool path_tells =
      entry.names.empty() || (entry.names.size() == 1 &&
                              (path == entry.names[0] || path.starts_with(entry.names[0] + "/")));
  return path_tells ? path : join(entry.names, "; ") + ", " + path;
}

std::string doubt_remedy(std::span<const classroom::ListedDoubt> entries) {
  std::vector<std::string> sentences;
  bool has_lines = false;
  for (const classroom::ListedDoubt& entry : entries) {
    const std::string& remedy = entry.doubt.remedy;
    if (!remedy.empty() && !contains(sentences, remedy)) sentences.push_back(remedy);
    has_lines = has_lines || !entry.override_lines.empty();
  }
  const auto gives_a_score = [](const classroom::ListedDoubt& entry) {
    return contains(entry.doubt.override_keys, engine::manual_score);
  };
  if (has_lines) {
    sentences.push_back(
        fmt::format("To decide it yourself, add to overrides.yaml{}:",
                    std::ranges::any_of(entries, gives_a_score)
                        ? " (POINTS is on judge.yaml's scale, not the course site's)"
                        : ""));
  }
  return join(sentences, " ");
}

std::string hand_in_stamp(const course::Timestamp& time) {
  const std::time_t seconds = time.since_epoch.count();
  return fmt::format("{:%FT%T}{}", fmt::gmtime(seconds), time.is_instant ? "Z" : "");
}

std::optional<Verdict> group_verdict(const SubmissionResult& result,
                                     const authoring::TestColumn& group) {
  if (result.tests.empty()) return std::nullopt;
  for (const size_t index : group.tests) {
    const std::optional<Verdict> verdict = result.tests[index].verdict;
    if (is_failure(verdict)) return verdict;
  }
  return result.tests[group.tests.front()].verdict;
}

std::vector<File> unit_test_blocks(const engine::Evidence& evidence) {
  if (!evidence.is_unit_test) return {};
  std::vector<File> blocks{{"What failed", evidence.assertion}, {"Printed", evidence.actual}};
  std::erase_if(blocks, [](const File& block) { return block.content.empty(); });
  return blocks;
}

bool repeats_assertion(Verdict verdict, const engine::Evidence& evidence) {
  return verdict == Verdict::wa && !evidence.assertion.empty();
}

}  // namespace judge::report
