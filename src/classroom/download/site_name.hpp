#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "course/calendar.hpp"

namespace judge::classroom {

/// What a course site wrote into the name of a file or folder.
struct SiteName {
  enum class Kind { work, typed_text, link, receipt };

  /// Tells whose work it is. On Blackboard it is the assignment and the username together.
  std::string id;
  std::string name;
  std::string lms_id;
  bool late = false;
  std::uint64_t serial = 0;
  std::optional<course::Timestamp> time;
  /// Where the student's own name for the file starts.
  std::size_t file_start = 0;
  Kind kind = Kind::work;
};

/// The people and groups that the roster and the gradebook list.
struct KnownPeople {
  /// The id_key of each id.
  std::set<std::string> ids;
  /// The name_keys of the name of each person and each group.
  std::set<std::string> names;
};

bool is_site_number(std::string_view text);
/// The first `count` parts of a name, with the underscores between them.
std::string join_first(const std::vector<std::string>& parts, std::size_t count);

/// Returns every way to read a name of Canvas's. It has the form
/// <name>[_LATE]_<user>_<attachment>_<file>, or [LATE_]anon_<id>_<attachment>_<file>. There are
/// several readings if the student's name ends in a number, or the file's name starts with one.
std::vector<SiteName> canvas_readings(const std::string& text);

/// For each name of one Canvas download, the readings that nothing speaks against, with the
/// likeliest first.
std::vector<std::vector<SiteName>> read_canvas_names(const std::vector<std::string>& texts,
                                                     const KnownPeople& known);

/// How a file's name must start for Moodle to give it to this participant or group. Empty if there
/// is no number.
std::string moodle_prefix(const std::string& name, const std::string& number);

}  // namespace judge::classroom
