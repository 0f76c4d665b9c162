#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

namespace judge::test {

/// The live processes whose command line holds the text.
std::vector<pid_t> processes_with(const std::string& text);

std::vector<pid_t> children_of(pid_t parent);

bool is_alive(pid_t process);

/// Waits up to a minute for the condition, and says whether it came true.
bool eventually(const std::function<bool()>& condition);

}  // namespace judge::test
