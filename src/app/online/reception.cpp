#include "app/online/reception.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/records/served_class.hpp"
#include "classroom/records/upload.hpp"

namespace judge::app {
namespace {

constexpr size_t most_sent_files = 100;
constexpr size_t longest_file_name = 200;
constexpr size_t most_waiting_attempts = 10;
constexpr size_t most_attempts_in_a_minute = 30;
constexpr Bytes most_work_of_one = mib(256);

/// Some browsers send the whole path.
std::string plain_name(const std::string& sent) {
  std::string name = sent.substr(sent.find_last_of("/\\") + 1);
  if (name.empty() || name.starts_with('.') || name.size() > longest_file_name ||
      printable_line(name) != name) {
    throw Refusal(
        Refusal::Kind::invalid,
        fmt::format("'{}' cannot be the name of a file. Give it a plain name, such as main.c.",
                    printable_line(sent, 60)));
  }
  return name;
}

void require_leave(Service& service, const Edition& edition, const Account& student, Slot slot,
                   course::Instant time) {
  size_t earlier = 0;
  size_t waiting = 0;
  size_t recent = 0;
  for (const classroom::Attempt& attempt : service.records()->attempts_of(student.number)) {
    if (attempt.problem == slot.entry().id &&
        classroom::is_for(attempt, slot.offer->assignment.name, edition.course()))
      ++earlier;
    if (!attempt.outcome && edition.problems.contains(attempt.problem)) ++waiting;
    if (attempt.time > time - std::chrono::minutes(1) &&
        attempt.time < time + std::chrono::minutes(1))
      ++recent;
  }
  if (const std::string obstacle =
          obstacle_to_handing_in(edition.window(student, slot), earlier, time);
      !obstacle.empty())
    throw Refusal(Refusal::Kind::forbidden, obstacle);
  if (waiting >= most_waiting_attempts) {
    throw Refusal(
        Refusal::Kind::too_often,
        fmt::format(
            "{} of your submissions are still waiting. Hand in again when one has its verdict.",
            waiting));
  }
  if (recent >= most_attempts_in_a_minute) {
    throw Refusal(
        Refusal::Kind::too_often,
        fmt::format("You have handed in {} times within a minute. Wait a little.", recent));
  }
  if (service.records()->size_of_work(student.number) > most_work_of_one) {
    throw Refusal(
        Refusal::Kind::too_large,
        fmt::format("Your submissions take more than {} in all. Ask your teacher what to do.",
                    to_string(most_work_of_one)));
  }
}

}  // namespace

Parcel unwrap(const Edition& edition, Slot slot, std::vector<File> files) {
  const auto is_blank = [](const File& file) { return trim(file.content).empty(); };
  if (std::ranges::all_of(files, is_blank))
    throw Refusal(
        Refusal::Kind::invalid,
        "There is nothing to judge. Choose a file, or type your program into the editor.");
  if (files.size() > most_sent_files)
    throw Refusal(
        Refusal::Kind::too_large,
        fmt::format("These are more than {} files. Send only your sources.", most_sent_files));
  for (File& file : files) file.name = plain_name(file.name);
  std::ranges::sort(files, {}, &File::name);
  if (const auto twin = std::ranges::adjacent_find(files, {}, &File::name); twin != files.end())
    throw Refusal(Refusal::Kind::invalid,
                  fmt::format("Two files are named {}. Send a zip of their folders.", twin->name));
  const ServedProblem& served = *edition.problems.at(slot.entry().id);
  classroom::UploadedProgram found = classroom::program_in(
      files, served.entry, !served.fault.empty() || served.problem.takes_libraries(),
      edition.course().languages);
  if (!found.refusal.empty()) throw Refusal(Refusal::Kind::invalid, found.refusal);
  std::string name = shorten(join(transformed(files, &File::name), ", "), longest_file_name);
  return {std::move(files), std::move(name), std::move(found.repairs), std::move(found.program)};
}

std::string obstacle_to_handing_in(const Window& window, std::size_t attempts,
                                   course::Instant now) {
  const course::Opening& opening = window.opening;
  if (opening.closes && window.has_closed(now))
    return fmt::format("This assignment closed at {} ({}).", opening.zone.show(*opening.closes),
                       opening.zone.name());
  if (opening.max_attempts && attempts >= *opening.max_attempts)
    return fmt::format("This problem allows {}, and you have none left.",
                       count_of(*opening.max_attempts, "attempt"));
  return {};
}

std::string receipt_hash(const std::vector<File>& files) {
  if (files.size() == 1) return sha256(files.front().content).hex();
  std::string lines;
  for (const File& file : files)
    lines += fmt::format("{}  {}\n", sha256(file.content).hex(), file.name);
  return sha256(lines).hex();
}

classroom::Attempt receive(Service& service, const Edition& edition, const Account& student,
                           Slot slot, std::vector<File> files, course::Instant time) {
  classroom::Attempt attempt{.account = student.number,
                             .assignment = slot.offer->assignment.name,
                             .problem = slot.entry().id,
                             .time = time};
  try {
    // Checked here to avoid unpacking in vain, and again below while the lock is held.
    require_leave(service, edition, student, slot, time);
    const Parcel parcel = unwrap(edition, slot, std::move(files));
    attempt.name = parcel.name;
    attempt.hash = receipt_hash(parcel.files);
    attempt.repairs = parcel.repairs;
    const std::lock_guard lock(service.receiving());
    require_leave(service, edition, student, slot, time);
    attempt.number = service.records()->add_attempt(attempt, parcel.files, parcel.program);
  } catch (const Error& failure) {
    service.log(fmt::format("work of {} for {} was not received: {}", student.id, attempt.problem,
                            failure.what()));
    throw Refusal(Refusal::Kind::no_room,
                  "The server could not store it, perhaps because its disk is full. Keep your "
                  "files, tell your teacher, and try again.");
  }
  service.marker().mark(attempt);
  return attempt;
}

}  // namespace judge::app
