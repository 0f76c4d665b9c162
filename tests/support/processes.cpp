#include "tests/support/processes.hpp"

#include <chrono>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::test {
namespace {

std::string proc_file(pid_t process, const std::string& name) {
  try {
    return read_file("/proc/" + std::to_string(process) + "/" + name);
  } catch (const Error&) {
    return {};  // It has just ended.
  }
}

std::vector<pid_t> processes_where(const std::function<bool(pid_t)>& matches) {
  std::vector<pid_t> found;
  for (const fs::directory_entry& entry : list_folder("/proc")) {
    const std::string name = entry.path().filename();
    if (is_digit(name[0]) && matches(std::stoi(name))) found.push_back(std::stoi(name));
  }
  return found;
}

bool proc_file_holds(pid_t process, const std::string& name, const std::string& text) {
  return proc_file(process, name).find(text) != std::string::npos;
}

}  // namespace

std::vector<pid_t> processes_with(const std::string& text) {
  return processes_where([&](pid_t process) { return proc_file_holds(process, "cmdline", text); });
}

std::vector<pid_t> children_of(pid_t parent) {
  const std::string line = "\nPPid:\t" + std::to_string(parent) + "\n";
  return processes_where([&](pid_t process) { return proc_file_holds(process, "status", line); });
}

bool is_alive(pid_t process) {
  const std::string status = proc_file(process, "status");
  return !status.empty() && status.find("\nState:\tZ") == std::string::npos;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

}  // namespace judge::test
