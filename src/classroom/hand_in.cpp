#include "classroom/hand_in.hpp"

#include <fmt/core.h>

#include <cerrno>

#include "base/display.hpp"
#include "base/error.hpp"

namespace judge {

Submission read_hand_in(const fs::path& folder, const std::string& name) {
  const auto refused = [&](std::string_view what) {
    return Submission{.refusal = fmt::format("{} is {}", printable_line(name), what)};
  };
  const fs::path path = folder / name;
  std::error_code failure;
  const fs::path target = fs::canonical(path, failure);
  if (failure) {
    std::error_code ignored;
    if (fs::is_symlink(path, ignored)) return refused("a link that leads nowhere");
    const std::string action = "read " + display_path(path);
    errno = failure.value();
    throw_errno(action);
  }
  if (!is_within(target, folder)) {
    return refused("a link out of the student's folder, which is not followed");
  }
  const fs::file_status status = fs::status(target);
  if (!fs::is_directory(status) && !fs::is_regular_file(status)) {
    return refused("not a regular file");
  }
  Submission submission = read_submission(target, Links::skip);
  // The name that was handed in tells the language, not that of a link's target.
  if (fs::is_regular_file(status) && !submission.files.empty()) submission.files[0].name = name;
  return submission;
}

}  // namespace judge
