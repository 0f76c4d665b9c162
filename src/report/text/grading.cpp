#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "report/text/table.hpp"
#include "report/text/terminal.hpp"
#include "report/text/text.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

/// Like every section here, it is empty if it has nothing to say.
std::string marks_section(std::string_view title, const std::vector<std::string>& lines,
                          const Style& style, size_t most_shown = 40, Ink ink = Ink::bold) {
  if (lines.empty()) return {};
  std::string text = paint(title, ink, style) + "\n";
  for (size_t index = 0; index < std::min(lines.size(), most_shown); ++index) {
    text += "  " + printable_line(lines[index]) + "\n";
  }
  if (lines.size() <= most_shown) return text;
  return text + fmt::format("  … and {} more, in results.json\n", lines.size() - most_shown);
}

std::string describe_adjustment(const Adjustment& adjustment, const Grading& grading) {
  const double most =
      adjustment.problem ? grading.problems[*adjustment.problem].points : grading.max_total();
  if (adjustment.kind == Adjustment::Kind::adjust && adjustment.origin) {
    const double given = adjustment.origin->given;
    return fmt::format(
        "{:+}{}{}{}", given,
        adjustment.mark == 0.0 && adjustment.points > given ? " but no lower than 0" : "",
        adjustment.reason.empty() ? "" : ", ", adjustment.reason);
  }
  if (!adjustment.mark || adjustment.kind == Adjustment::Kind::extension) return adjustment.reason;
  if (adjustment.kind != Adjustment::Kind::late) {
    return fmt::format("set to {}, {}", format_score(*adjustment.mark, most), adjustment.reason);
  }
  if (adjustment.points == 0) return "nothing off, " + adjustment.reason;
  return fmt::format("-{}, {}", format_score(-adjustment.points, most), adjustment.reason);
}

std::string list_of_names(std::vector<std::string> names) {
  constexpr size_t most_shown = 20;
  if (names.size() > most_shown) {
    names[most_shown] = fmt::format("and {} more, in results.json", names.size() - most_shown);
    names.resize(most_shown + 1);
  }
  return join(names, "; ");
}

std::string render_remarks(std::string_view title, Ink ink, const std::vector<Remark>& remarks,
                           const Style& style, size_t most_shown = 40) {
  std::vector<std::string> lines;
  lines.reserve(remarks.size());
  for (const Remark& each : remarks) lines.push_back(each.path + ": " + each.reason);
  return marks_section(title, lines, style, most_shown, ink);
}

std::string render_doubts(const std::vector<classroom::DoubtGroup>& groups, const Style& style) {
  if (groups.empty()) return {};
  std::string text = paint("Needs a look", Ink::doubtful, style) + "\n";
  for (const classroom::DoubtGroup& group : groups) {
    text += "  " + paint(doubt_heading(group), Ink::bold, style) + "\n";
    std::string remedy = "    " + printable_line(doubt_remedy(group.entries)) + "\n";
    for (const classroom::ListedDoubt& entry : group.entries) {
      text += "    " + printable_line(doubt_subject(entry) + ": " + entry.doubt.reason) + "\n";
      for (const std::string& line : entry.override_lines)
        remedy += "      " + printable_line(line) + "\n";
    }
    remedy.pop_back();
    text += paint(remedy, Ink::dim, style) + "\n";
  }
  return text;
}

std::string render_adjustments(const Grading& grading, const Style& style) {
  std::vector<std::string> lines;
  for (const StudentMarks& student : grading.students) {
    for (const Adjustment& adjustment : student.adjustments) {
      const std::string problem =
          adjustment.problem ? ", " + grading.problems[*adjustment.problem].id : "";
      lines.push_back(grading.label(student) + problem + ": " +
                      describe_adjustment(adjustment, grading));
    }
  }
  return marks_section("Adjustments, which the totals include", lines, style);
}

std::string render_changes(const Grading& grading, const Style& style) {
  if (!grading.changes) return {};
  if (grading.changes->empty()) {
    return paint("No mark changed since the last grading.", Ink::dim, style) + "\n";
  }
  std::vector<std::string> lines;
  for (const classroom::MarkChange& change : *grading.changes) {
    lines.push_back(grading.label(change.id, change.name) + ": " + describe_totals(change));
    for (const std::string& reason : change.reasons) lines.push_back("  " + reason);
  }
  return marks_section("Changed since the last grading", lines, style, 120);
}

std::string render_gradebook(const Grading& grading, const Style& style) {
  if (!grading.gradebook) return {};
  const classroom::GradebookSummary& book = *grading.gradebook;
  const std::string most = format_points(grading.max_total());
  std::string scale = "out of " + most;
  if (grading.max_total() == 0) {
    scale += ", not scaled: the problems are worth no points";
  } else if (!book.points) {
    scale += ", not scaled: the file gives no maximum (see --gradebook-points)";
  } else if (*book.points != grading.max_total()) {
    scale = fmt::format("scaled from {} to {} points", most, format_points(*book.points));
  }
  std::vector<std::string> lines = {fmt::format("{}: {} in '{}', {}", book.file,
                                                count_of(book.filled, "mark"), book.column, scale)};
  const auto list = [&](std::string_view title, const std::vector<std::string>& names) {
    if (!names.empty()) lines.push_back(fmt::format("{}: {}", title, list_of_names(names)));
  };
  list("Left blank", book.left_blank);
  list("Graded, but not entered, since no row is theirs", book.not_in_gradebook);
  list("Rows left as they were, since no submission is theirs", book.not_graded);
  if (book.summaries > 0U) {
    lines.push_back(fmt::format("{} a summary as the feedback comment.",
                                count_of(*book.summaries, "row has", "rows have")));
  } else if (book.summaries) {
    lines.emplace_back("--gradebook-comments also puts a summary where a row has no comment.");
  }
  return marks_section("Gradebook to import", lines, style);
}

std::string render_feedback(const Grading& grading, const Style& style) {
  if (!grading.why_no_feedback.empty()) {
    return marks_section(
        "No feedback zip for a course site",
        {grading.why_no_feedback, "You can also send the students their pages yourself."}, style);
  }
  if (!grading.feedback) return {};
  std::vector<std::string> lines{
      fmt::format("{}: {}", grading.feedback->file, count_of(grading.feedback->pages, "page"))};
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const auto& [name, reason] : grading.feedback->left_out)
    names_by_reason[reason].push_back(name);
  for (const auto& [reason, names] : names_by_reason)
    lines.push_back(fmt::format("Left out, since {}: {}", reason, list_of_names(names)));
  return marks_section("Feedback to upload", lines, style);
}

Cell submission_cell(const std::optional<classroom::JudgedHandIn>& submission) {
  if (!submission) return {"-    ", Ink::dim};
  const SubmissionResult& result = submission->result;
  const std::string score = result.score ? format_score(*result.score, result.max_score) : "?";
  const bool is_partial = (result.verdict != Verdict::ac && result.score > 0) || result.penalty;
  return {fmt::format("{} {:<3}", score, to_string(result.verdict)),
          is_partial ? Ink::doubtful : ink_of(result.verdict)};
}

/// The mean over the students whose mark is known. It is "?" if most of those who handed in work
/// have no mark, since it would then be mainly the zeros of those who did not.
template <typename ScoreOf, typename HasWork>
std::string mean_score(const Grading& grading, double most, const ScoreOf& score_of,
                       const HasWork& has_work) {
  double sum = 0;
  double count = 0;
  int known_ahead = 0;
  bool all_full = true;
  for (const StudentMarks& student : grading.students) {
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
    const auto score_of = [&](const StudentMarks& student) { return student.score(index); };
    const auto has_work = [&](const StudentMarks& student) {
      return student.submissions[index].has_value();
    };
    table.columns.push_back({problem.id, true});
    means.push_back(
        {mean_score(grading, problem.points, score_of, has_work).append(no_verdict), Ink::dim});
    points.push_back({format_points(problem.points).append(no_verdict), Ink::dim});
  }
  const double most = grading.max_total();
  table.columns.push_back({"Total", true});
  const auto total_of = [](const StudentMarks& student) { return student.total(); };
  const auto has_any_work = [](const StudentMarks& student) {
    return std::ranges::any_of(student.submissions,
                               [](const auto& one) { return one.has_value(); });
  };
  means.push_back({mean_score(grading, most, total_of, has_any_work), Ink::dim});
  points.push_back({format_points(most), Ink::dim});

  for (const StudentMarks& student : grading.students) {
    std::vector<Cell>& row = table.rows.emplace_back();
    row.push_back({grading.label(student)});
    for (const auto& submission : student.submissions) row.push_back(submission_cell(submission));
    const std::optional<double> total = student.total();
    const Cell no_total = student.excused ? Cell{"EX", Ink::dim} : Cell{"?", Ink::alarm};
    row.push_back(total ? Cell{format_score(*total, most), Ink::bold} : no_total);
  }
  table.rows.insert(table.rows.end(), {{}, means, points});
  return table;
}

std::string render_verdict_key(const Grading& grading, const Style& style) {
  Verdicts verdicts;
  for (const StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      verdicts.push_back(submission ? std::optional(submission->result.verdict) : std::nullopt);
    }
  }
  std::string text;
  std::string line;
  for (const auto& [verdict, count] : count_verdicts(verdicts)) {
    const std::string part =
        verdict ? fmt::format("{} {} ({})", to_string(*verdict), in_words(*verdict), count)
                : fmt::format("- not handed in ({})", count);
    if (!line.empty() && line.size() + part.size() + 3 > std::min<size_t>(style.width, 90)) {
      text += paint(std::exchange(line, {}), Ink::dim, style) + "\n";
    }
    line += line.empty() ? part : "   " + part;
  }
  return text + paint(line, Ink::dim, style) + "\n";
}

/// One remark for each cause: a broken checker fails the whole class in the same way.
std::vector<Remark> judge_errors(const Grading& grading) {
  std::map<std::string, std::vector<std::string>> paths_by_cause;
  for (const StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      if (!submission || submission->result.score || student.excused || student.total()) continue;
      std::vector<std::string>& paths = paths_by_cause[submission->result.message];
      if (!contains(paths, submission->hand_in.path)) paths.push_back(submission->hand_in.path);
    }
  }
  std::vector<Remark> remarks;
  for (const auto& [cause, paths] : paths_by_cause) {
    const std::string others =
        paths.size() > 1 ? fmt::format(" and {} more", paths.size() - 1) : "";
    remarks.push_back({paths.front() + others, cause});
  }
  return remarks;
}

std::string layout_sentence(classroom::Layout layout, const std::string& root) {
  constexpr std::string_view words[] = {"a folder or file for each student",
                                        "a Canvas download",
                                        "a Moodle download",
                                        "a Blackboard download",
                                        "a Gradescope export",
                                        "a Lemon contest",
                                        "the records of judge serve"};
  return fmt::format("Read as {}{}.", words[static_cast<int>(layout)],
                     root.empty() ? "" : ", in " + printable_line(root));
}

std::string render_matched_student(const classroom::Student& student,
                                   const std::vector<CourseProblem>& problems, const Style& style) {
  std::string text = paint(printable_line(student.name), Ink::bold, style);
  if (student.id != student.name) text += " (" + printable_line(student.id) + ")";
  if (!student.group.empty()) text += ", in the group " + printable_line(student.group);
  text += student.marked_late ? ", marked late\n" : "\n";
  size_t width = 0;
  for (const CourseProblem& problem : problems) width = std::max(width, display_width(problem.id));
  for (size_t index = 0; index < problems.size(); ++index) {
    const std::string& id = problems[index].id;
    const std::string label = "  " + id + std::string(width - display_width(id) + 2, ' ');
    if (student.candidates[index].empty()) text += label + paint("-", Ink::dim, style) + "\n";
    for (const classroom::HandIn& hand_in : student.candidates[index]) {
      const auto days = static_cast<size_t>(hand_in.days_late);
      text += label + printable_line(hand_in.path) +
              (hand_in.time ? "  " + hand_in_stamp(*hand_in.time) : "") +
              (days > 0 ? "  " + count_of(days, "day") + " late" : "") + "\n";
      for (const std::string& repair : hand_in.repairs) {
        text += std::string(width + 6, ' ') + paint(repair, Ink::dim, style) + "\n";
      }
    }
  }
  return text;
}

std::string render_layout(const Grading& grading) {
  size_t repaired = 0;
  for (const StudentMarks& student : grading.students) {
    for (const auto& submission : student.submissions) {
      if (submission && !submission->hand_in.repairs.empty()) ++repaired;
    }
  }
  const std::string text = layout_sentence(grading.layout, grading.root);
  if (repaired == 0) return text + "\n";
  return fmt::format("{} The repairs to {} are in results.json.\n", text,
                     count_of(repaired, "submission"));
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
                        render_verdict_key(grading, style),
                        render_remarks("Memory errors, which the scores include", Ink::bold,
                                       penalty_remarks(grading), style),
                        render_adjustments(grading, style), render_changes(grading, style),
                        render_gradebook(grading, style), render_feedback(grading, style),
                        render_notes(grading.warnings, style),
                        render_remarks("Not judged", Ink::doubtful, grading.unmatched, style),
                        render_doubts(grading.needs_a_look, style),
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

std::string render_secret_failures(const Grading& grading) {
  constexpr size_t most_lines = 20;
  std::string text;
  for (const auto& work : grading.students.at(0).submissions) {
    if (!work) continue;
    size_t lines = 0;
    for (const TestResult& test : work->tests.unpack()) {
      if (test.full_feedback || !is_failure(test.verdict) || ++lines > most_lines) continue;
      if (lines == 1) text += fmt::format("\nFailed secret tests of {}:\n", work->result.problem);
      text += fmt::format("  {} {}: {}\n", printable_line(test.name), to_string(*test.verdict),
                          test.message);
    }
  }
  return text;
}

std::string render_matching(const classroom::Class& found,
                            const std::vector<classroom::DoubtGroup>& needs_a_look,
                            const std::vector<CourseProblem>& problems, const Style& style) {
  std::string text = fmt::format("{} {}.\n\n", layout_sentence(found.layout, found.root),
                                 count_of(found.students.size(), "student"));
  for (const classroom::Student& student : found.students)
    text += render_matched_student(student, problems, style);
  return join_sections(
      {text,
       render_remarks("Not judged", Ink::doubtful, found.unmatched, style, found.unmatched.size()),
       render_doubts(needs_a_look, style), "Nothing was judged or written.\n"});
}

}  // namespace judge::report
