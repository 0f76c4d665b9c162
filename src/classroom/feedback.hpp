#pragma once

/// Who gets which page when a zip of them is uploaded to Moodle or Canvas. Both sites give a file
/// to every member of a group, so a group gets one page that holds nothing personal.

#include <string>
#include <string_view>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/roster/enrolment.hpp"

namespace judge::classroom {

constexpr std::string_view feedback_zip_ending = "-feedback.zip";

/// "moodle-feedback.zip". Empty for a class that no such zip can reach.
std::string feedback_zip_name(const Class& students);

/// Gives return addresses to work that was handed in to `judge serve`, from a sheet that Moodle or
/// Canvas exported. Canvas also needs `uploads`, its download of the assignment, since it takes a
/// page only as the answer to a file that the student uploaded there. Returns why there can be no
/// zip, with the remedy, or else nothing.
std::string address_served_work(const Roster& sheet, const Pairing& pairing,
                                std::optional<Class> uploads, Class& students);

/// One file in the zip.
struct Delivery {
  std::string file_name;
  /// The places of the students whom it reaches.
  std::vector<std::size_t> students;
  /// The group's name. Empty if the file reaches one student and nobody else.
  std::string group;
  bool has_unknown_members = false;
};

struct FeedbackPlan {
  std::vector<Delivery> deliveries;
  /// The places of the students who get no page, each with the reason.
  std::vector<std::pair<std::size_t, std::string>> left_out;
};

FeedbackPlan plan_feedback(const Class& students);

}  // namespace judge::classroom
