#include "classroom/marks/grading.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "base/wire.hpp"

namespace judge::classroom {
namespace {

/// The adjustment that has the last word on a problem's mark, or on the total.
const Adjustment* last_word(const std::vector<Adjustment>& adjustments,
                            std::optional<size_t> problem) {
  const Adjustment* last = nullptr;
  for (const Adjustment& adjustment : adjustments) {
    if (adjustment.problem == problem && adjustment.kind != Adjustment::Kind::extension) {
      last = &adjustment;
    }
  }
  return last;
}

bool has_details(const TestResult& test) {
  return !test.message.empty() || !test.rule.empty() || !test.remark.empty() ||
         !test.note.empty() || test.award.kind != engine::Award::Kind::none;
}

}  // namespace

std::string_view to_string(Adjustment::Kind kind) {
  constexpr std::string_view words[] = {"extension", "late", "manual", "excused", "adjust"};
  return words[static_cast<int>(kind)];
}

void JudgedHandIn::set_result(SubmissionResult whole) {
  tests = PackedTests(std::exchange(whole.tests, {}));
  result = std::move(whole);
}

SubmissionResult JudgedHandIn::whole_result() const {
  SubmissionResult whole = result;
  whole.tests = tests.unpack();
  return whole;
}

std::string StudentMarks::file_stem() const { return contains(id, name) ? id : name + "-" + id; }

std::optional<double> StudentMarks::score(std::size_t problem) const {
  const std::optional<JudgedHandIn>& submission = submissions[problem];
  return submission ? submission->result.score : 0;
}

std::optional<Verdict> StudentMarks::verdict(std::size_t problem) const {
  const std::optional<JudgedHandIn>& submission = submissions[problem];
  return submission ? std::optional(submission->result.verdict) : std::nullopt;
}

std::optional<double> StudentMarks::mark(std::size_t problem) const {
  const Adjustment* last = last_word(adjustments, problem);
  return last != nullptr ? last->mark : score(problem);
}

std::optional<double> StudentMarks::total() const {
  if (excused) return std::nullopt;
  if (const Adjustment* last = last_word(adjustments, std::nullopt)) return last->mark;
  double sum = 0;
  for (size_t problem = 0; problem < submissions.size(); ++problem) {
    const std::optional<double> points = mark(problem);
    if (!points) return std::nullopt;
    sum += *points;
  }
  return tidy_points(sum);
}

bool StudentMarks::is_excused_from(std::size_t problem) const {
  return excused || std::ranges::any_of(adjustments, [&](const Adjustment& each) {
           return each.kind == Adjustment::Kind::excused && each.problem == problem;
         });
}

std::string StudentMarks::work_code(std::optional<std::size_t> problem) const {
  std::vector<std::string> digests;
  for (size_t each = 0; each < submissions.size(); ++each) {
    const std::optional<JudgedHandIn>& work = submissions[each];
    if (!problem || problem == each) digests.push_back(work ? work->digest : "");
  }
  return classroom::work_code(digests);
}

std::string work_code(const std::vector<std::string>& digests) {
  const std::string all = join(digests, "");
  // The letter keeps a spreadsheet from taking the code for a number.
  return all.empty() ? "none" : "w" + sha256(all).hex().substr(0, 10);
}

double Grading::max_total() const {
  double sum = 0;
  for (const CourseProblem& problem : problems) sum += problem.points;
  return tidy_points(sum);
}

std::optional<double> Grading::total_out_of(double points, const StudentMarks& student) const {
  const std::optional<double> total = student.total();
  const double most = max_total();
  if (!total || most == 0 || points == most) return total;
  return tidy_points(*total / most * points);
}

std::string Grading::label(const std::string& id, const std::string& name) const {
  const bool has_namesake = std::ranges::any_of(
      students, [&](const StudentMarks& other) { return other.name == name && other.id != id; });
  return has_namesake ? name + " (" + id + ")" : name;
}

std::size_t Grading::count_ungraded() const {
  return static_cast<size_t>(std::ranges::count_if(
      students, [](const StudentMarks& student) { return !student.excused && !student.total(); }));
}

PackedTests::PackedTests(const std::vector<TestResult>& tests) {
  wire::Writer write;
  write(tests.size());
  std::string_view previous;
  for (const TestResult& test : tests) {
    // The binding names every member, so that adding one fails to compile until it is handled here.
    // The last three are not packed, since no report reads them.
    const auto& [name, verdict, time, memory, message, rule, remark, note, award, evidence, is_open,
                 judge_message, wording, cause] = test;
    // A name mostly starts like the one before it, so only the part that differs is stored.
    const auto shared = static_cast<std::uint8_t>(
        std::min<std::ptrdiff_t>(std::ranges::mismatch(name, previous).in1 - name.begin(), 255));
    write(shared, name.substr(shared), verdict, time, memory, is_open);
    write(has_details(test), evidence.has_value());
    if (has_details(test)) write(message, rule, remark, note, award);
    if (evidence) write(*evidence);
    previous = name;
  }
  bytes_ = write.take();
  bytes_.shrink_to_fit();
}

std::vector<TestResult> PackedTests::unpack() const {
  if (bytes_.empty()) return {};
  wire::Reader read(bytes_);
  std::size_t count = 0;
  read(count);
  std::vector<TestResult> tests(count);
  std::string_view previous;
  for (TestResult& test : tests) {
    std::uint8_t shared = 0;
    bool is_detailed = false;
    bool has_evidence = false;
    read(shared, test.name, test.verdict, test.time, test.memory, test.full_feedback);
    read(is_detailed, has_evidence);
    if (is_detailed) read(test.message, test.rule, test.remark, test.note, test.award);
    if (has_evidence) read(test.evidence.emplace());
    previous = test.name.insert(0, previous.substr(0, shared));
  }
  return tests;
}

}  // namespace judge::classroom
