#include "classroom/feedback.hpp"

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "classroom/download/site_name.hpp"

namespace judge::classroom {
namespace {

std::string why_unreachable(const Student& student, Layout layout) {
  if (student.is_absent) return "the download has nothing of theirs";
  if (student.return_address.is_unsure) return "it is not certain whose work it is";
  if (!student.return_address.prefix.empty()) return {};
  if (layout == Layout::server) return "the worksheet has no row for them";
  return layout == Layout::moodle
             ? "Moodle takes no file for work without a number, such as the default group's"
             : "Canvas takes a file only for a student who uploaded one";
}

}  // namespace

void address_by_worksheet(const Roster& sheet, const Pairing& pairing, Class& students) {
  if (students.layout != Layout::server || sheet.site != Layout::moodle || sheet.has_groups) return;
  students.return_site = Layout::moodle;
  for (size_t row = 0; row < sheet.people.size(); ++row) {
    if (const std::optional<size_t> place = pairing.students[row]) {
      students.students[*place].return_address.prefix =
          moodle_prefix(sheet.people[row].label(), sheet.people[row].lms_id);
    }
  }
  // A page must not reach a namesake.
  for (Student& student : students.students) {
    student.return_address.is_unsure =
        std::ranges::any_of(students.doubts, [&](const Doubt& doubt) {
          return doubt.path == student.label() && contains(doubt.students, student.id);
        });
  }
}

std::string feedback_zip_name(const Class& students) {
  const Layout layout = students.return_site.value_or(students.layout);
  if (layout != Layout::moodle && layout != Layout::canvas) return {};
  return std::string(to_string(layout)).append(feedback_zip_ending);
}

FeedbackPlan plan_feedback(const Class& students) {
  FeedbackPlan plan;
  // By the work that they share. Where Canvas grades a group's members one by one, the download
  // has the same upload under each name, and still a comment goes to them all.
  std::map<std::string, size_t> places;
  for (size_t place = 0; place < students.students.size(); ++place) {
    const Student& student = students.students[place];
    if (std::string reason = why_unreachable(student, students.layout); !reason.empty()) {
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
  // A sheet may be that of one section, and a group seldom has one member.
  for (Delivery& delivery : plan.deliveries)
    delivery.has_unknown_members |= !delivery.group.empty() && delivery.students.size() == 1;
  return plan;
}

}  // namespace judge::classroom
