#include "app/online/standing.hpp"

#include <algorithm>

#include "classroom/grade.hpp"
#include "classroom/match/attempts.hpp"
#include "classroom/records/served_class.hpp"

namespace judge::app {
namespace {

using classroom::Attempt;

/// The attempts must be sorted by their numbers.
const Attempt& numbered(const std::vector<Attempt>& attempts, std::int64_t number) {
  return *std::ranges::lower_bound(attempts, number, {}, &Attempt::number);
}

classroom::Class assessed_class(Service& service, const Edition& edition, const Offer& offer,
                                const classroom::TermRules& rules,
                                const std::vector<Account>& people,
                                const std::vector<Attempt>& attempts) {
  classroom::Class students = classroom::served_class(
      service.records(), people, attempts, edition.course(), offer.entries, offer.assignment.name);
  rules.assess_lateness(students);
  return students;
}

Grading settled(classroom::Class students, const Offer& offer, const classroom::TermRules& rules,
                const std::vector<Attempt>& attempts) {
  classroom::choose_attempts(students, offer.entries, offer.assignment.attempt);
  std::vector<classroom::Candidate> candidates = classroom::list_candidates(students);
  for (classroom::Candidate& each : candidates)
    each.work = summary_of(numbered(attempts, each.work.hand_in.receipt), each.work.hand_in);
  Grading grading = classroom::settle_class(students, offer.entries, {}, std::move(candidates));
  grading.doubts = students.doubts;
  rules.apply(students, grading);
  return grading;
}

}  // namespace

const AttemptLine* Standing::foremost_attempt() const {
  const auto counted = std::ranges::find_if(attempts, &AttemptLine::counts);
  if (counted != attempts.end()) return &*counted;
  return attempts.empty() ? nullptr : &attempts.back();
}

AttemptLine line_for(Service& service, Attempt attempt, course::Feedback feedback) {
  const std::optional<classroom::Outcome> outcome = std::exchange(attempt.outcome, {});
  AttemptLine line{.attempt = std::move(attempt), .feedback = feedback};
  if (!outcome) {
    if (service.marker().queue().is_running(Task::Kind::mark, line.attempt.number))
      line.status = Status::judging;
    return line;
  }
  line.status = Status::done;
  if (feedback == course::Feedback::full) {
    line.verdict = outcome->verdict;
    line.score = outcome->score;
  } else if (feedback == course::Feedback::samples || outcome->verdict == Verdict::ce) {
    line.verdict = outcome->open_verdict;
  }
  return line;
}

std::vector<Standing> standings_of(Service& service, const Edition& edition, const Offer& offer,
                                   const Account& owner, const Account& reader) {
  const std::vector<Attempt> attempts = service.records()->attempts_of(owner.number);
  const classroom::TermRules rules = offer.rules.for_one(edition.place_of(owner));
  const classroom::Class alone = assessed_class(service, edition, offer, rules, {owner}, attempts);
  const Grading grading = settled(alone, offer, rules, attempts);
  const classroom::StudentMarks& marks = grading.students.front();
  const course::Instant now = time_now();
  std::vector<Standing> standings;
  for (size_t place = 0; place < offer.entries.size(); ++place) {
    Standing& standing = standings.emplace_back(
        Standing{edition.problems.at(offer.entries[place].id), offer.assignment.name,
                 offer.assignment.attempt, edition.window(owner, {&offer, place})});
    const course::Feedback feedback =
        reader.is_staff ? course::Feedback::full : standing.window.disclosure(now).feedback;
    standing.has_closed = standing.window.has_closed(now);
    standing.is_past_deadline = standing.window.is_past_deadline(now);
    standing.is_excused = marks.is_excused_from(place);
    if (feedback == course::Feedback::full && !standing.is_excused)
      standing.mark = marks.mark(place);
    // While the mark is hidden, naming the best attempt would reveal something of the secret tests.
    const bool tells_choice = standing.rule != course::AttemptRule::best || standing.mark;
    const std::optional<classroom::JudgedHandIn>& counted = marks.submissions[place];
    for (const classroom::HandIn& hand_in : alone.students.front().candidates[place]) {
      AttemptLine line = line_for(service, numbered(attempts, hand_in.receipt), feedback);
      line.lateness = hand_in.lateness;
      line.counts = tells_choice && counted && counted->hand_in.receipt == hand_in.receipt;
      standing.attempts.push_back(std::move(line));
    }
    if (standing.attempts.empty() && standing.mark <= 0) standing.mark.reset();
  }
  return standings;
}

Grading grade_so_far(Service& service, const Edition& edition, const Offer& offer,
                     const std::vector<Attempt>& attempts) {
  Grading grading =
      settled(assessed_class(service, edition, offer, offer.rules, edition.students, attempts),
              offer, offer.rules, attempts);
  for (classroom::StudentMarks& student : grading.students) {
    for (std::optional<classroom::JudgedHandIn>& work : student.submissions) {
      if (!work || work->result.verdict == Verdict::ac) continue;
      // Details are loaded only for rejected work, since only that has mistakes to compare.
      *work =
          judged_work(*service.records(), numbered(attempts, work->hand_in.receipt), work->hand_in);
    }
  }
  return grading;
}

}  // namespace judge::app
