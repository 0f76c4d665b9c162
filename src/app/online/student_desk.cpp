#include "app/online/student_desk.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/online/reception.hpp"
#include "base/archive/zip.hpp"
#include "base/strings.hpp"
#include "classroom/records/served_class.hpp"

namespace judge::app {
namespace {

constexpr Bytes largest_draft = mib(1);
constexpr size_t most_draft_files = 20;

Slot find_slot(const Edition& edition, const Account& student, const ProblemName& problem,
               course::Instant now = time_now()) {
  const std::optional<Slot> slot = edition.find(student, problem.id, problem.assignment, now);
  if (!slot) throw Refusal::not_found();
  return *slot;
}

struct FoundAttempt {
  classroom::Attempt attempt;
  Account owner;
  Slot slot;
  classroom::Disclosure disclosure;
};

FoundAttempt find_attempt(Service& service, const Edition& edition, const Account& reader,
                          std::int64_t number) {
  const std::optional<classroom::Attempt> attempt = service.records()->attempt(number);
  if (!attempt || (attempt->account != reader.number && !reader.is_staff))
    throw Refusal::not_found();
  const std::optional<Slot> slot = edition.slot_of(*attempt);
  if (!slot) throw Refusal::not_found();
  const Window window = edition.window(reader, *slot);
  if (!window.has_opened(time_now())) throw Refusal::not_found();
  return {*attempt, service.records()->account(attempt->account).value(), *slot,
          reader.is_staff ? classroom::Disclosure{.may_try_again = false}
                          : window.disclosure(time_now())};
}

}  // namespace

std::vector<AssignmentView> assignments_of(Service& service, const Account& owner,
                                           const Account& reader) {
  const std::shared_ptr<const Edition> edition = service.edition();
  std::vector<AssignmentView> views;
  for (const Offer& offer : edition->offers) {
    const course::Opening& opening = offer.assignment.opening;
    const course::Instant now = time_now();
    views.push_back(
        {offer.assignment.name, opening.zone, opening.opens > now ? opening.opens : std::nullopt});
    if (edition->window(reader, {&offer, 0}).has_opened(now))
      views.back().problems = standings_of(service, *edition, offer, owner, reader);
  }
  return views;
}

Workplace open_workplace(Service& service, const Account& student, const ProblemName& problem) {
  const std::shared_ptr<const Edition> edition = service.edition();
  const Slot slot = find_slot(*edition, student, problem);
  Workplace place{standings_of(service, *edition, *slot.offer, student, student)[slot.place],
                  service.records()->draft(student.number, problem.id),
                  service.marker().trial_of(student.number)};
  if (place.trial && place.trial->problem != problem.id) place.trial.reset();
  place.draft.input = input_for_trial(place.standing.served->problem, place.draft.input);
  place.obstacle =
      obstacle_to_handing_in(place.standing.window, place.standing.attempts.size(), time_now());
  return place;
}

File download(Service& service, const Account& student, const ProblemName& problem,
              const std::string& name) {
  const std::shared_ptr<const Edition> edition = service.edition();
  const std::vector<File>& files =
      edition->problems.at(find_slot(*edition, student, problem).entry().id)->downloads;
  const auto file = std::ranges::find(files, name, &File::name);
  if (file == files.end()) throw Refusal::not_found();
  return *file;
}

void save_draft(Service& service, const Account& student, const ProblemName& problem,
                const classroom::Draft& draft) {
  find_slot(*service.edition(), student, problem);
  size_t size = draft.input.size();
  for (const File& file : draft.files) size += file.name.size() + file.content.size();
  if (size > largest_draft.count || draft.files.size() > most_draft_files) {
    throw Refusal(
        Refusal::Kind::too_large,
        fmt::format("The editor and the input may hold {} and {} in all. Upload the files instead.",
                    to_string(largest_draft), count_of(most_draft_files, "file")));
  }
  service.records()->save_draft(student.number, problem.id, draft);
}

void try_out(Service& service, const Account& student, const ProblemName& problem,
             std::vector<File> files, const std::string& input) {
  const std::shared_ptr<const Edition> edition = service.edition();
  Parcel parcel = unwrap(*edition, find_slot(*edition, student, problem), std::move(files));
  // Typed input often lacks the final line feed that a test's input has, so one is added.
  const std::string whole = input.empty() || input.ends_with('\n') ? input : input + "\n";
  if (!service.marker().start_trial(student.number,
                                    {problem.id, parcel.name, std::move(parcel.program), whole}))
    throw Refusal(Refusal::Kind::too_often,
                  "Your last run has not ended yet. Try again in a moment.");
}

classroom::Attempt hand_in(Service& service, const Account& student, const ProblemName& problem,
                           std::vector<File> files, course::Instant time) {
  const std::shared_ptr<const Edition> edition = service.edition();
  return receive(service, *edition, student, find_slot(*edition, student, problem, time),
                 std::move(files), time);
}

AttemptLine look_up(Service& service, const Account& reader, std::int64_t number) {
  const FoundAttempt found = find_attempt(service, *service.edition(), reader, number);
  return line_for(service, found.attempt, found.disclosure.feedback);
}

AttemptReport report_on(Service& service, const Account& reader, std::int64_t number) {
  const std::shared_ptr<const Edition> edition = service.edition();
  const auto [attempt, owner, slot, disclosure] = find_attempt(service, *edition, reader, number);
  AttemptReport report{owner,
                       standings_of(service, *edition, *slot.offer, owner, reader)[slot.place],
                       line_for(service, attempt, disclosure.feedback)};
  for (const AttemptLine& line : report.standing.attempts) {
    if (line.attempt.number != number) continue;
    report.line.lateness = line.lateness;
    report.line.counts = line.counts;
  }
  const ServedProblem& served = *report.standing.served;
  if (reader.is_staff && !attempt.outcome) {
    report.source =
        classroom::shown_files(service.records()->program(number).files, served.entry.encoding);
  }
  if (!attempt.outcome) return report;
  report.is_outdated = edition->is_outdated(attempt);
  // This goes by the verdict that the reader may see. Announcing an explanation for a hidden
  // failure would reveal it.
  report.is_being_explained = served.fault.empty() && !attempt.outcome->is_explained &&
                              report.line.verdict.value_or(Verdict::ac) != Verdict::ac;
  if (report.is_being_explained) service.marker().explain(attempt);
  const classroom::JudgedHandIn work = judged_work(
      *service.records(), attempt, classroom::hand_in_of(attempt, owner, service.records()));
  if (report.line.verdict)
    report.view =
        classroom::attempt_view(work, served.entry, disclosure, edition->course().languages);
  if (reader.is_staff) report.evidence = work;
  return report;
}

File sent_work(Service& service, const Account& reader, std::int64_t number) {
  find_attempt(service, *service.edition(), reader, number);
  const std::vector<File> files = service.records()->sent_files(number);
  if (files.size() == 1) return files.front();
  ZipWriter zip;
  for (const File& file : files) zip.add(file.name, file.content);
  return {fmt::format("submission-{}.zip", number), zip.finish()};
}

}  // namespace judge::app
