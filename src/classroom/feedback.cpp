#include "classroom/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "classroom/download/site_name.hpp"

namespace judge::classroom {
namespace {

std::string why_unreachable(const Student& student, const Class& students) {
  const ReturnAddress& address = student.return_address;
  const bool is_served = students.layout == Layout::server;
  if (student.is_absent)
    return is_served ? "the server does not know them" : "the download has nothing of theirs";
  if (address.is_unsure) return "it is not certain whose work it is";
  if (address.reaches_others)
    return "their upload to Canvas is a group's, and all its members would get the page";
  if (!address.prefix.empty()) return {};
  if (students.return_site == Layout::moodle) return "the worksheet has no row for them";
  if (is_served)
    return "Canvas takes a file only for a student who is in its gradebook and uploaded one";
  return students.layout == Layout::moodle
             ? "Moodle takes no file for work without a number, such as the default group's"
             : "Canvas takes a file only for a student who uploaded one";
}

void set_address(Student& student, ReturnAddress address) {
  if (!student.return_address.is_unsure) student.return_address = std::move(address);
}

void address_for_moodle(const Roster& sheet, const Pairing& pairing, Class& students) {
  for (size_t row = 0; row < sheet.people.size(); ++row) {
    const Person& person = sheet.people[row];
    if (const std::optional<size_t> place = pairing.students[row])
      set_address(students.students[*place], {moodle_prefix(person.label(), person.lms_id)});
  }
}

/// A student who is asked to upload a file to Canvas may take that for handing in.
void doubt_work_on_canvas(const Student& uploader, const Student& student,
                          std::vector<Doubt>& doubts) {
  for (size_t problem = 0; problem < student.candidates.size(); ++problem) {
    const std::vector<HandIn>& there = uploader.candidates[problem];
    if (!student.candidates[problem].empty() || there.empty() || !there.back().may_be_a_program)
      continue;
    doubts.push_back({.cause = "Work was uploaded to Canvas, but not handed in to the server",
                      .path = there.back().path,
                      .reason = "is not judged",
                      .remedy = "If it is to count, judge it with judge run, and give its score "
                                "in an override.",
                      .students = {student.id}});
  }
}

void address_for_canvas(const Roster& sheet, const Pairing& pairing, Class uploads,
                        Class& students) {
  const Pairing uploaders = Enrolment(uploads, 0).pair_with(sheet);
  std::map<std::uint64_t, size_t> owners;
  for (const Student& each : uploads.students) ++owners[each.return_address.attachment];
  for (size_t row = 0; row < sheet.people.size(); ++row) {
    const std::optional<size_t> place = pairing.students[row];
    const std::optional<size_t> place_there = uploaders.students[row];
    if (!place || !place_there) continue;
    const Student& uploader = uploads.students[*place_there];
    ReturnAddress address = uploader.return_address;
    address.reaches_others =
        address.attachment > 0 && (!uploader.group.empty() || owners[address.attachment] > 1);
    set_address(students.students[*place], std::move(address));
    doubt_work_on_canvas(uploader, students.students[*place], students.doubts);
  }
}

/// Why this sheet gives the pages no way back, with the remedy. Empty if nothing is missing.
std::string what_the_site_lacks(const Roster& sheet, bool has_uploads) {
  if (sheet.site == Layout::canvas) {
    if (has_uploads) return {};
    return "Canvas takes a page only as the answer to a file that the student uploaded there, and "
           "its gradebook lacks the numbers of those files. Have each student upload any file to "
           "the assignment, and give Canvas's download of them with --canvas-download.";
  }
  if (sheet.site != Layout::moodle) {
    return "The server does not know a course site's numbers. For Moodle, give the assignment's "
           "grading worksheet with --gradebook or --roster. For Canvas, give its gradebook in the "
           "same way, and --canvas-download.";
  }
  if (!sheet.has_groups) return {};
  return fmt::format(
      "{} is the worksheet of an assignment for groups, where Moodle gives a file to every member. "
      "Give that of an assignment in which students do not submit in groups.",
      sheet.sheet.file);
}

}  // namespace

std::string address_served_work(const Roster& sheet, const Pairing& pairing,
                                std::optional<Class> uploads, Class& students) {
  if (std::string lack = what_the_site_lacks(sheet, uploads.has_value()); !lack.empty())
    return lack;
  if (uploads) {
    address_for_canvas(sheet, pairing, std::move(*uploads), students);
  } else {
    address_for_moodle(sheet, pairing, students);
  }
  students.return_site = sheet.site;
  if (!plan_feedback(students).deliveries.empty()) return {};
  students.return_site.reset();
  if (uploads) {
    return "No upload in Canvas's download is that of one student alone whom the server knows. "
           "Give the download of an assignment that is neither for groups nor graded anonymously.";
  }
  return fmt::format(
      "No row of {} is surely that of a student whom the server knows. Give this course's "
      "worksheet, with the students' names and addresses.",
      sheet.sheet.file);
}

std::string feedback_zip_name(const Class& students) {
  const Layout layout = students.return_site.value_or(students.layout);
  if (layout != Layout::moodle && layout != Layout::canvas) return {};
  return std::string(to_string(layout)).append(feedback_zip_ending);
}

FeedbackPlan plan_feedback(const Class& students) {
  FeedbackPlan plan;
  // Deliveries are keyed by the work that students share. Where Canvas grades a group's members one
  // by one, the download has the same upload under each name, but a comment reaches them all.
  std::map<std::string, size_t> places;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    if (std::string reason = why_unreachable(student, students); !reason.empty()) {
      plan.left_out.emplace_back(place, std::move(reason));
      continue;
    }
    const ReturnAddress& address = student.return_address;
    const std::string work =
        address.attachment > 0 ? std::to_string(address.attachment) : address.prefix;
    const auto [known, is_new] = places.emplace(work, plan.deliveries.size());
    if (is_new) plan.deliveries.push_back({.file_name = address.prefix + "feedback.html"});
    Delivery& delivery = plan.deliveries[known->second];
    delivery.students.push_back(place);
    delivery.has_unknown_members = delivery.has_unknown_members || student.has_unknown_teammates;
    if (!student.group.empty()) delivery.group = student.group;
    if (!is_new && delivery.group.empty()) delivery.group = "Your group";
  }
  // A group with one known member probably has more, since the sheet may cover only one section.
  for (Delivery& delivery : plan.deliveries)
    delivery.has_unknown_members |= !delivery.group.empty() && delivery.students.size() == 1;
  return plan;
}

}  // namespace judge::classroom
