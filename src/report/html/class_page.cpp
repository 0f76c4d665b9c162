#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/display.hpp"
#include "base/plain_words.hpp"
#include "base/strings.hpp"
#include "classroom/marks/mistakes.hpp"
#include "report/html/assets.hpp"
#include "report/html/html.hpp"
#include "report/html/pages.hpp"
#include "report/style.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

constexpr size_t histogram_bins = 10;
constexpr size_t most_mistakes_shown = 20;
constexpr size_t most_tests_named = 5;
/// Longer lists start folded.
constexpr size_t longest_unfolded_list = 12;

std::string mean_of(const std::vector<double>& marks, double most) {
  if (marks.empty()) return "–";
  const double sum = std::accumulate(marks.begin(), marks.end(), 0.0);
  return format_score(classroom::tidy_points(sum / static_cast<double>(marks.size())), most);
}

std::string median_of(const std::vector<double>& sorted, double most) {
  if (sorted.empty()) return "–";
  return mean_of({sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]}, most);
}

Json histogram_values(const std::vector<double>& totals, double most) {
  std::vector<size_t> counts(histogram_bins);
  for (const double total : totals) {
    const double place = most > 0 ? classroom::tidy_points(total * histogram_bins / most) : 0;
    ++counts[static_cast<size_t>(std::clamp<double>(place, 0, histogram_bins - 1))];
  }
  const size_t tallest = std::max<size_t>(std::ranges::max(counts), 1);
  constexpr size_t step = 100 / histogram_bins;
  Json bins = Json::array();
  for (size_t bin = 0; bin < histogram_bins; ++bin) {
    bins.push_back({{"from", bin * step},
                    {"to", (bin + 1) * step},
                    {"count", counts[bin]},
                    {"height", (counts[bin] * 130 + tallest - 1) / tallest}});
  }
  return bins;
}

class ClassPage {
 public:
  explicit ClassPage(const Grading& grading, WorkLink work_link = {})
      : grading_(grading), pages_(page_names(grading.students)), work_link_(std::move(work_link)) {}

  /// The values of the "mistakes" partial.
  Json mistakes(size_t index) const {
    const std::vector<classroom::SharedMistake> shared =
        classroom::shared_mistakes(grading_, index);
    Json shown = Json::array();
    for (size_t place = 0; place < std::min(shared.size(), most_mistakes_shown); ++place) {
      shown.push_back(mistake(shared[place], index));
    }
    const size_t left_out = shared.size() - shown.size();
    Json found = faults(index, shared);
    return {{"has_faults", !found.empty()},
            {"faults", std::move(found)},
            {"mistakes", std::move(shown)},
            {"more_mistakes", left_out == 0 ? "" : count_of(left_out, "smaller group")}};
  }

  Json values() const {
    std::vector<double> totals;
    Json rows = Json::array();
    for (size_t student = 0; student < grading_.students.size(); ++student) {
      if (const auto total = grading_.students[student].total()) totals.push_back(*total);
      rows.push_back(row(student));
    }
    std::ranges::sort(totals);
    Json problems = Json::array();
    for (size_t index = 0; index < grading_.problems.size(); ++index) {
      problems.push_back(problem(index));
    }
    const double most = grading_.max_total();
    return {{"title", grading_.title.empty() ? "Class results" : grading_.title},
            {"sandbox", grading_.sandbox},
            {"student_count", grading_.students.size()},
            {"max_total", format_points(most)},
            {"mean", mean_of(totals, most)},
            {"median", median_of(totals, most)},
            {"full_marks", std::ranges::count_if(totals, [&](double x) { return x >= most; })},
            {"bins", histogram_values(totals, most)},
            {"lists", lists()},
            {"rows", std::move(rows)},
            {"problems", std::move(problems)}};
  }

 private:
  Json link(size_t student) const {
    return {{"name", printable_line(grading_.label(grading_.students[student]))},
            {"href", link_to_page(student_pages_folder, pages_[student])}};
  }

  /// To the teacher's page on the student's work, or else to the student's own.
  std::string evidence_link(size_t student, size_t problem) const {
    if (work_link_) return work_link_(student, problem);
    const bool is_there = has_staff_page(grading_.students[student]);
    return link_to_page(is_there ? staff_pages_folder : student_pages_folder, pages_[student]) +
           fmt::format("#problem-{}", problem + 1);
  }

  Json cell(size_t place, size_t index) const {
    const StudentMarks& student = grading_.students[place];
    const auto& graded = student.submissions[index];
    const std::optional<double> mark = student.mark(index);
    std::string letters;
    if (graded) {
      for (const TestResult& test : graded->tests.unpack()) letters += letter_of(test.verdict);
    }
    const bool is_flagged = graded && graded->result.verdict == Verdict::ac && graded->stress &&
                            graded->stress->has_counterexample();
    return {{"value", json_score(mark)},
            {"mark", mark ? format_score(*mark, grading_.problems[index].points) : "?"},
            {"verdict", graded ? to_string(graded->result.verdict) : ""},
            {"words", graded ? in_words(graded->result.verdict) : ""},
            {"letters", letters},
            {"commit", graded ? classroom::Commit{graded->hand_in.commit}.short_id() : ""},
            {"evidence", graded && (graded->result.verdict != Verdict::ac || is_flagged ||
                                    graded->result.penalty)
                             ? evidence_link(place, index)
                             : ""},
            {"is_flagged", is_flagged},
            {"is_penalised", graded && graded->result.penalty}};
  }

  Json row(size_t index) const {
    const StudentMarks& student = grading_.students[index];
    Json values = link(index);
    values["label"] = values["name"];
    values["name"] = printable_line(student.name);
    values["plain"] = printable_line(without_case_and_accents(student.name + " " + student.id));
    values["id"] = student.id == student.name ? "" : printable_line(student.id);
    const std::optional<double> total = student.total();
    values["total_value"] = json_score(total);
    values["total"] = total             ? format_score(*total, grading_.max_total())
                      : student.excused ? "–"
                                        : "?";
    std::vector<std::string> tags;
    for (const Adjustment& adjustment : student.adjustments) {
      const std::string_view tag =
          adjustment.kind == Adjustment::Kind::adjust ? "adjusted" : to_string(adjustment.kind);
      if (!contains(tags, tag)) tags.emplace_back(tag);
    }
    if (student.marked_late && !contains(tags, "late")) tags.emplace_back("marked late");
    values["tags"] = tags;
    Json& cells = values["cells"] = Json::array();
    for (size_t problem = 0; problem < grading_.problems.size(); ++problem) {
      cells.push_back(cell(index, problem));
    }
    return values;
  }

  /// `places` has the students by their ids.
  Json doubt(const classroom::ListedDoubt& entry,
             const std::map<std::string, size_t>& places) const {
    Json people = Json::array();
    bool are_all_known = true;
    for (const std::string& id : entry.doubt.students) {
      are_all_known = are_all_known && places.contains(id);
      if (places.contains(id)) people.push_back(link(places.at(id)));
    }
    const std::string& path = entry.doubt.path;
    return {{"people", people},
            {"subject", printable_line(!are_all_known                ? doubt_subject(entry)
                                       : contains(entry.names, path) ? ""
                                                                     : path)},
            {"reason", entry.doubt.reason}};
  }

  Json doubts() const {
    std::map<std::string, size_t> places;
    for (const StudentMarks& student : grading_.students) places.emplace(student.id, places.size());
    Json groups = Json::array();
    size_t count = 0;
    for (const classroom::DoubtGroup& group : grading_.needs_a_look) {
      Json items = Json::array();
      std::vector<std::string> lines;
      for (const classroom::ListedDoubt& entry : group.entries) {
        items.push_back(doubt(entry, places));
        for (const std::string& line : entry.override_lines) lines.push_back(printable_line(line));
      }
      count += items.size();
      groups.push_back({{"cause", doubt_heading(group)},
                        {"items", items},
                        {"remedy", doubt_remedy(group.entries)},
                        {"lines", join(lines, "\n")}});
    }
    return {
        {"heading", "Needs a look"}, {"count", count}, {"is_unfolded", true}, {"groups", groups}};
  }

  Json lists() const {
    Json lists = Json::array();
    const auto add = [&](std::string_view heading, const std::vector<Remark>& remarks) {
      if (remarks.empty()) return;
      const auto item = [](const Remark& remark) {
        return Json{{"subject", printable_line(remark.path)}, {"reason", remark.reason}};
      };
      lists.push_back({{"heading", heading},
                       {"count", remarks.size()},
                       {"is_unfolded", remarks.size() <= longest_unfolded_list},
                       {"groups", Json::array({{{"items", json_list(remarks, item)}}})}});
    };
    std::vector<Remark> errors;
    for (const StudentMarks& student : grading_.students) {
      for (const auto& graded : student.submissions) {
        if (!graded || graded->result.verdict != Verdict::je) continue;
        errors.push_back({graded->hand_in.path, graded->result.message});
      }
    }
    std::vector<Remark> warnings;
    warnings.reserve(grading_.warnings.size());
    for (const std::string& warning : grading_.warnings) warnings.push_back({"", warning});
    std::vector<Remark> changes;
    for (const auto& change : grading_.changes.value_or(std::vector<classroom::MarkChange>())) {
      changes.push_back({grading_.label(change.id, change.name),
                         describe_totals(change) + " · " + join(change.reasons, " · ")});
    }
    add("Judge errors", errors);
    if (!grading_.needs_a_look.empty()) lists.push_back(doubts());
    add("Memory errors, which the marks include", penalty_remarks(grading_));
    add("Not judged", grading_.unmatched);
    if (grading_.feedback)
      add("Left out of " + grading_.feedback->file, grading_.feedback->left_out);
    add("Warnings", warnings);
    add("Changed since the last grading", changes);
    return lists;
  }

  static Json describe_failing_tests(const SubmissionResult& result, bool are_all_run) {
    std::vector<std::string> names;
    const TestResult* first = nullptr;
    for (const TestResult& test : result.tests) {
      if (!is_failure(test.verdict)) continue;
      if (first == nullptr) first = &test;
      names.push_back(printable_line(test.name));
    }
    if (first == nullptr) return Json::object();
    const size_t count = names.size();
    names.resize(std::min(count, most_tests_named));
    if (count > names.size()) names.emplace_back("…");
    Json values = {{"example", failure_values(*first->verdict, first->message,
                                              first->evidence.value_or(engine::Evidence{}))}};
    values["summary"] = count == 1 ? fmt::format("fail {}{}", names.front(),
                                                 are_all_run ? " and no other test" : " first")
                                   : fmt::format("fail the same {} tests", count);
    values["detail"] = count == 1 ? "" : fmt::format("They fail {}.", join(names, ", "));
    values["has_skipped"] = !are_all_run;
    return values;
  }

  static Json describe_broken_rule(const classroom::JudgedHandIn& first, const std::string& rule) {
    Json values{{"summary", "break the rule"}, {"quoted", rule}};
    for (const TestResult& test : first.tests.unpack()) {
      if (test.verdict != Verdict::wa || test.rule != rule) continue;
      values["example"] =
          failure_values(Verdict::wa, test.message, test.evidence.value_or(engine::Evidence{}));
      break;
    }
    return values;
  }

  Json link_to_work(size_t student, size_t problem) const {
    Json values = link(student);
    values["href"] = evidence_link(student, problem);
    return values;
  }

  Json mistake(const classroom::SharedMistake& shared, size_t problem) const {
    using Kind = classroom::SharedMistake::Kind;
    const classroom::JudgedHandIn& first =
        *grading_.students[shared.students[0]].submissions[problem];
    Json values = {{"summary", "handed in something that does not compile"}};
    Verdict verdict = first.result.verdict;
    if (shared.kind == Kind::counterexample) {
      const classroom::StressFinding& found = *first.stress;
      verdict = found.verdict;
      values = {{"summary", "fail on the input"},
                {"short_input", printable_line(trim(found.evidence.input), 40)},
                {"example", failure_values(found.verdict, found.message, found.evidence)}};
    } else if (shared.kind == Kind::rule) {
      verdict = Verdict::wa;
      values = describe_broken_rule(first, shared.name);
    } else if (shared.kind == Kind::diagnosis) {
      values = {{"summary", "have the fault"}, {"quoted", title_of(first.result.diagnosis)}};
    } else if (shared.kind != Kind::compile_error) {
      values = describe_failing_tests(first.whole_result(), shared.kind == Kind::failing_set);
    }
    values["verdict"] = shared.kind == Kind::diagnosis ? "" : to_string(verdict);
    values["words"] = in_words(verdict);
    values["count"] = shared.students.size();
    values["whose"] = link(shared.students[0])["name"];
    values["students"] =
        json_list(shared.students, [&](size_t student) { return link_to_work(student, problem); });
    return values;
  }

  /// The diagnoses that no two students share.
  Json faults(size_t problem, const std::vector<classroom::SharedMistake>& shared) const {
    Json found = Json::array();
    for (size_t student = 0; student < grading_.students.size(); ++student) {
      const auto& graded = grading_.students[student].submissions[problem];
      if (!graded || !graded->result.diagnosis) continue;
      const std::string title = title_of(graded->result.diagnosis);
      if (std::ranges::count(shared, title, &classroom::SharedMistake::name) > 0) continue;
      found.push_back(link_to_work(student, problem));
      found.back()["fault"] = title;
    }
    return found;
  }

  Json problem(size_t index) const {
    struct TestTally {
      std::string name;
      size_t failed = 0;
      size_t run = 0;
    };
    std::vector<TestTally> tallies;
    std::vector<double> marks;
    size_t handed_in = 0;
    size_t accepted = 0;
    for (const StudentMarks& student : grading_.students) {
      if (const auto mark = student.mark(index); mark && !student.excused) marks.push_back(*mark);
      if (!student.submissions[index]) continue;
      const SubmissionResult result = student.submissions[index]->whole_result();
      ++handed_in;
      if (result.verdict == Verdict::ac) ++accepted;
      for (size_t place = 0; place < result.tests.size(); ++place) {
        const TestResult& test = result.tests[place];
        if (place == tallies.size()) tallies.push_back({printable_line(test.name)});
        if (!test.verdict || test.verdict == Verdict::je) continue;
        ++tallies[place].run;
        if (test.verdict != Verdict::ac) ++tallies[place].failed;
      }
    }
    std::vector<std::string> names(tallies.size());
    std::ranges::transform(tallies, names.begin(), &TestTally::name);

    std::ranges::stable_sort(tallies, std::greater(), &TestTally::failed);
    Json hardest = Json::array();
    for (const TestTally& tally : tallies) {
      if (tally.failed == 0 || hardest.size() == most_tests_named) break;
      hardest.push_back({{"test", tally.name}, {"failed", tally.failed}, {"run", tally.run}});
    }
    const CourseProblem& entry = grading_.problems[index];
    Json values = mistakes(index);
    values.update({{"place", index + 1},
                   {"problem", entry.id},
                   {"most", format_points(entry.points)},
                   {"mean", mean_of(marks, entry.points)},
                   {"handed_in", handed_in},
                   {"accepted", accepted},
                   {"test_count", count_of(names.size(), "test")},
                   {"test_names", join(names, "\n")},
                   {"has_rejections", accepted < handed_in || !values["mistakes"].empty()},
                   {"has_hardest", !hardest.empty()},
                   {"hardest", std::move(hardest)}});
    return values;
  }

  const Grading& grading_;
  std::vector<std::string> pages_;
  WorkLink work_link_;
};

}  // namespace

std::string mistakes_html(const Grading& grading, std::size_t problem, const WorkLink& link) {
  return fill_template(embedded::mistakes_mustache(), ClassPage(grading, link).mistakes(problem));
}

std::string class_page(const Grading& grading) {
  return render_page(embedded::class_mustache(), ClassPage(grading).values(), embedded::class_js());
}

}  // namespace judge::report
