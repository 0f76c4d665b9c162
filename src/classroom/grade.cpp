#include "classroom/grade.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <span>
#include <tuple>

#include "base/display.hpp"
#include "base/hash.hpp"
#include "base/plain_words.hpp"
#include "base/strings.hpp"
#include "classroom/git/commit_choice.hpp"
#include "classroom/match/attempts.hpp"
#include "classroom/match/file_choice.hpp"
#include "engine/host/host.hpp"
#include "engine/run/run_scope.hpp"

namespace judge::classroom {
namespace {

/// Hashes the contents without the names, since course sites rename files.
std::string digest_of(const Submission& submission) {
  Hasher hasher;
  for (const File& file : submission.files) hasher.add(file.content);
  return hasher.finish().hex();
}

std::string short_name(const HandIn& hand_in) {
  return printable_line(fs::path(hand_in.path).filename().string());
}

HandIn refuse_so_many(const Student& student, std::span<const HandIn> candidates) {
  std::vector<std::string> names = transformed(candidates, short_name);
  const std::string refusal =
      fmt::format("{} are for one problem ({}); hand in one", count_of(names.size(), "file"),
                  shorten(join(names, ", "), 200));
  HandIn refused = candidates.front();
  refused.path = student.label() + "/";
  refused.repairs.clear();
  refused.own_path.clear();
  refused.read = [refusal] { return Submission{.refusal = refusal}; };
  return refused;
}

/// Splits the candidates into one span for each student and problem.
std::vector<std::span<Candidate>> group_candidates(std::vector<Candidate>& candidates) {
  std::vector<std::span<Candidate>> groups;
  for (auto first = candidates.begin(); first != candidates.end();) {
    const auto last = std::find_if(first, candidates.end(), [&](const Candidate& candidate) {
      return candidate.student != first->student || candidate.problem != first->problem;
    });
    groups.emplace_back(first, last);
    first = last;
  }
  return groups;
}

/// Compares by the mark after any late penalty. A judge error ranks above every mark, since the
/// mark that it hides might be the best.
bool is_worse(const Candidate& left, const Candidate& right) {
  const auto rank = [](const Candidate& candidate) {
    const SubmissionResult& result = candidate.work.result;
    const HandIn& hand_in = candidate.work.hand_in;
    const double score = result.score.value_or(0);
    return std::tuple(!result.score,
                      hand_in.after_penalty ? hand_in.after_penalty(score) : tidy_points(score),
                      -hand_in.days_late, result.verdict == Verdict::ac,
                      result.verdict != Verdict::ce, hand_in.attempt);
  };
  return rank(left) < rank(right);
}

/// "attempt 1 scored 50, attempt 2 scored 100 (1 day late)"
std::string describe_attempts(std::span<const Candidate> candidates) {
  std::vector<std::string> parts;
  for (const Candidate& candidate : candidates) {
    const auto days = static_cast<size_t>(candidate.work.hand_in.days_late);
    const std::optional<double> score = candidate.work.result.score;
    parts.push_back(
        fmt::format("attempt {} {}{}", candidate.work.hand_in.attempt + 1,
                    score ? fmt::format("scored {:.6g}", *score) : "could not be judged",
                    days > 0 ? " (" + count_of(days, "day") + " late)" : ""));
  }
  return join(parts, ", ");
}

/// Records the one that counts among a student's attempts at one problem.
void settle_candidates(std::span<Candidate> candidates, Grading& grading) {
  Candidate& best = *std::ranges::max_element(candidates, is_worse);
  HandIn& hand_in = best.work.hand_in;
  const std::string& path = hand_in.path;
  SubmissionResult& result = best.work.result;
  if (hand_in.commit.empty() &&
      candidates.front().work.hand_in.attempt != candidates.back().work.hand_in.attempt) {
    hand_in.repairs.push_back(
        fmt::format("This is attempt {}: {}.", hand_in.attempt + 1, describe_attempts(candidates)));
  }
  std::vector<std::string> outcomes;
  for (const Candidate& candidate : candidates) {
    if (candidate.work.hand_in.attempt != hand_in.attempt) continue;
    outcomes.push_back(fmt::format("{} ({})", short_name(candidate.work.hand_in),
                                   to_string(candidate.work.result.verdict)));
  }
  const auto flag = [&](Doubt doubt) {
    doubt.path = path;
    doubt.students = {grading.students[best.student].id};
    doubt.problem = grading.problems[best.problem].id;
    grading.doubts.push_back(std::move(doubt));
  };
  if (outcomes.size() > 1) {
    const std::string reason =
        fmt::format("{} are for one problem: {}. {}", count_of(outcomes.size(), "submission"),
                    join(outcomes, ", "),
                    result.score ? "The best counts, which is " + short_name(hand_in)
                                 : "The best is not known");
    result.notes.push_back(reason + ".");
    const auto scores_otherwise = [&](const Candidate& other) {
      return other.work.hand_in.attempt == hand_in.attempt &&
             other.work.result.score != result.score;
    };
    flag({.cause = several_programs,
          .reason = reason,
          .override_keys = file_override_keys(hand_in.own_path),
          .may_change_mark = std::ranges::any_of(candidates, scores_otherwise)});
  } else if (result.verdict == Verdict::ce && result.language.empty()) {
    Doubt doubt = refusal_doubt(path, result.message);
    if (hand_in.own_path.empty()) doubt.override_keys = "file: FILE";
    flag(doubt);
  } else if (result.verdict == Verdict::ce && hand_in.displaces_an_attempt) {
    flag({.cause = "The attempt that counts does not compile",
          .reason = "does not compile, and counts in place of another attempt",
          .remedy = "With --attempt best, the best attempt of every student counts.",
          .override_keys = engine::manual_score});
  }
  std::ranges::for_each(result.doubts, flag);
  for (const Candidate& other : candidates) {
    if (&other == &best || result.verdict == Verdict::ac || result.gave_up) continue;
    for (Doubt doubt : other.work.result.doubts) {
      if (doubt.kind != Doubt::Kind::given_up || !doubt.may_change_mark) continue;
      doubt.reason.insert(0, "has another attempt, which ");
      flag(doubt);
    }
  }
  grading.students[best.student].submissions[best.problem] = std::move(best.work);
}

/// "sum_v2.py" and "old/sum.py" are versions of "sum.py", and "sum_inputs.py" is not.
bool is_another_version(const fs::path& spare, const fs::path& judged) {
  const std::vector<std::string> marks =
      split_words("v ver version old new final fixed draft copy");
  const auto bare_words = [&](const fs::path& path) {
    std::string name = path.filename();
    std::ranges::replace_if(name, is_digit, ' ');
    std::vector<std::string> words = plain_words(name);
    std::erase_if(words, [&](const std::string& word) { return contains(marks, word); });
    return words;
  };
  return bare_words(spare) == bare_words(judged);
}

bool is_spare(const std::string& path, const StudentMarks& student, double max_total) {
  return student.total() >= max_total &&
         std::ranges::none_of(student.submissions, [&](const std::optional<JudgedHandIn>& work) {
           return work && is_another_version(path, work->hand_in.path);
         });
}

/// Raises a doubt where a guessed program was rejected and the student lacks another problem. For
/// example, "digit_sum.c" may have been taken for sum although it is for the missing problem.
void doubt_guesses(const StudentMarks& student, Grading& grading) {
  const auto is_missing = [](const std::optional<JudgedHandIn>& work) { return !work; };
  if (std::ranges::none_of(student.submissions, is_missing)) return;
  for (const std::optional<JudgedHandIn>& work : student.submissions) {
    if (!work || !work->hand_in.is_guess || work->result.verdict == Verdict::ac) continue;
    grading.doubts.push_back(
        {.cause = "A program may have been taken for the wrong problem",
         .path = work->hand_in.path,
         .reason = fmt::format("was taken for {} by a word in its name, and rejected",
                               work->result.problem),
         .override_keys = file_override_keys(work->hand_in.own_path, false),
         .students = {student.id}});
  }
}

/// Lists the late commits that were judged, and count for no problem.
void list_beaten_commits(const Student& student, StudentMarks& marks, Grading& grading) {
  std::set<std::string> done{""};
  for (const std::optional<JudgedHandIn>& work : marks.submissions) {
    if (work) done.insert(work->hand_in.commit);
  }
  for (const std::vector<HandIn>& candidates : student.candidates) {
    for (const HandIn& hand_in : candidates) {
      if (hand_in.days_late == 0 || !done.insert(hand_in.commit).second) continue;
      leave_commit_out(hand_in.commit, hand_in.lateness + ", and earns no more after the penalty",
                       student.history, marks.unjudged, grading.unmatched);
    }
  }
}

/// Raises a doubt where the commit that counts may hold only the teacher's starting files, so that
/// the student's own work is in a later commit or on another branch. Starting files are recognised
/// by earning nothing, or by being the same as another student's.
void doubt_starting_files(const Class& students, Grading& grading) {
  std::map<std::string, std::set<std::string>> owners;
  for (size_t place = 0; place < students.students.size(); ++place) {
    for (const std::optional<JudgedHandIn>& work : grading.students[place].submissions) {
      if (work) owners[work->digest].insert(students.students[place].download_id);
    }
  }
  const auto looks_untouched = [&](const std::optional<JudgedHandIn>& work) {
    return work && !work->hand_in.commit.empty() && work->result.verdict != Verdict::ac &&
           (work->result.score == 0 || owners[work->digest].size() > 1);
  };
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    const auto& works = grading.students[place].submissions;
    const bool is_untouched = std::ranges::any_of(works, looks_untouched);
    if (is_untouched && student.history.has_commits_left_out) {
      grading.doubts.push_back(
          {.cause = committed_too_late,
           .path = student.history.path,
           .reason =
               "may have only its starting files at the deadline, and later commits do not count",
           .override_keys = "extension: DATE",
           .students = {student.id}});
    }
    if (student.history.unmerged.empty() ||
        (!is_untouched && std::ranges::all_of(works, &std::optional<JudgedHandIn>::has_value)))
      continue;
    grading.doubts.push_back(
        {.cause = "Work may be on another branch",
         .path = student.history.path,
         .reason = "has not merged " + printable_line(join(student.history.unmerged, ", "), 200),
         .remedy = "If that branch is to count, check it out in the clone, and grade again.",
         .override_keys = engine::manual_score,
         .students = {student.id}});
  }
}

}  // namespace

std::vector<Candidate> list_candidates(const Class& students) {
  std::vector<Candidate> candidates;
  for (size_t index = 0; index < students.students.size(); ++index) {
    const Student& student = students.students[index];
    for (size_t problem = 0; problem < student.candidates.size(); ++problem) {
      const auto add = [&](const HandIn& hand_in) {
        candidates.push_back({index, problem, {.hand_in = hand_in}});
      };
      const std::vector<HandIn>& candidates = student.candidates[problem];
      for (std::span<const HandIn> left = candidates; !left.empty();) {
        const std::span<const HandIn> rivals = left.first(count_rivals(candidates, left.front()));
        left = left.subspan(rivals.size());
        if (rivals.size() > most_candidates) {
          add(refuse_so_many(student, rivals));
        } else {
          std::ranges::for_each(rivals, add);
        }
      }
    }
  }
  return candidates;
}

void judge_candidates(std::vector<Candidate>& candidates, engine::Workers& workers,
                      const JudgeHandIn& judge) {
  const std::string cpu = engine::host::cpu_model();
  const auto judge_one = [&](size_t index, const std::function<bool()>& is_anyone_waiting) {
    JudgedHandIn& work = candidates[index].work;
    const auto read = [&] {
      Submission submission = work.hand_in.read();
      work.digest = digest_of(submission);
      return submission;
    };
    work.set_result(judge(index, read, is_anyone_waiting));
    work.cpu = cpu;
  };
  std::atomic<size_t> started = 0;
  std::vector<std::uint8_t> is_postponed(candidates.size());
  workers.for_each(candidates.size(), [&](size_t index) {
    ++started;
    try {
      judge_one(index, [&] { return started < candidates.size(); });
    } catch (const engine::Postponed&) {
      is_postponed[index] = 1;
    }
  });
  workers.for_each(candidates.size(), [&](size_t index) {
    if (is_postponed[index] != 0) judge_one(index, [] { return false; });
  });
}

std::vector<Candidate*> candidates_that_count(std::vector<Candidate>& candidates) {
  std::vector<Candidate*> best;
  for (const std::span<Candidate> rivals : group_candidates(candidates)) {
    best.push_back(&*std::ranges::max_element(rivals, is_worse));
  }
  return best;
}

Grading settle_class(const Class& students, const std::vector<CourseProblem>& entries,
                     const std::vector<Problem>& problems, std::vector<Candidate> candidates) {
  Grading grading{.layout = students.layout,
                  .root = students.root,
                  .problems = entries,
                  .unmatched = students.unmatched,
                  .doubts = students.doubts};
  // Every result repeats its problem's warnings, but the teacher is told once.
  for (const Problem& problem : problems) {
    append(grading.warnings, problem.warnings);
  }
  for (const Student& student : students.students) {
    grading.students.push_back({.id = student.id,
                                .name = student.name,
                                .marked_late = student.marked_late,
                                .unjudged = student.unjudged});
    grading.students.back().submissions.resize(entries.size());
  }
  for (const std::span<Candidate> rivals : group_candidates(candidates))
    settle_candidates(rivals, grading);
  for (size_t place = 0; place < grading.students.size(); ++place) {
    doubt_guesses(grading.students[place], grading);
    list_beaten_commits(students.students[place], grading.students[place], grading);
  }
  doubt_starting_files(students, grading);
  return grading;
}

void settle_spare_sources(Grading& grading) {
  std::map<std::string, const StudentMarks*> by_id;
  for (const StudentMarks& student : grading.students) by_id[student.id] = &student;
  std::vector<Doubt> open;
  for (Doubt& doubt : grading.doubts) {
    const auto is_settled = [&](const std::string& id) {
      return by_id.contains(id) && is_spare(doubt.path, *by_id.at(id), grading.max_total());
    };
    if (doubt.kind == Doubt::Kind::unjudged_source &&
        std::erase_if(doubt.students, is_settled) > 0 && doubt.students.empty()) {
      grading.unmatched.push_back({doubt.path, doubt.reason});
    } else {
      open.push_back(std::move(doubt));
    }
  }
  grading.doubts = std::move(open);
  drop_repeated_remarks(grading.unmatched);
}

}  // namespace judge::classroom
