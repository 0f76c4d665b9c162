#pragma once

#include <optional>
#include <string>

namespace judge::app {

/// The text of a valid judge.yaml with one more problem at the end of its list, and every other
/// byte as it was. Empty if it is written in a way that cannot be added to, such as UTF-16.
std::optional<std::string> with_problem_listed(const std::string& text, const std::string& id);

}  // namespace judge::app
