#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "classroom/download/item.hpp"

namespace judge::classroom {

/// Whether the children of one folder are laid out as a course site or Lemon lays them out.
bool looks_like(Layout layout, const Children& children);

/// Makes the files readable, if they are still in the class's archive.
using Fetch = std::function<void(const std::vector<Content*>&)>;

/// The students of a Canvas, Moodle or Blackboard download, whose files' names say who they are.
/// `root` is the path of the children's folder. Remarks go to `found`.
std::vector<Portfolio> read_named_download(const Children& children, const std::string& root,
                                           const Fetch& fetch, Class& found);

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

std::vector<Portfolio> read_gradescope_download(const Children& children, const std::string& root,
                                                const Fetch& fetch, Class& found);

/// As course::parse_timestamp.
std::optional<HandInTime> parse_hand_in_time(const std::string& text);

}  // namespace judge::classroom
