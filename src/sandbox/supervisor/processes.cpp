#include "sandbox/supervisor/processes.hpp"

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <string>

#include "sandbox/supervisor/system.hpp"

namespace judge::supervisor {
namespace {

std::string proc_folder(pid_t process) { return "/proc/" + std::to_string(process); }

/// Reads the named file of each of a process's threads.
std::vector<std::string> read_per_thread(const std::string& process_folder, const char* file) {
  const std::string tasks = process_folder + "/task/";
  std::vector<std::string> texts;
  if (const Fd folder = open_folder(AT_FDCWD, tasks)) {
    for (std::string& thread : names_in(folder.get())) {
      texts.push_back(read_proc(tasks + thread.append("/").append(file)));
    }
  }
  return texts;
}

void append_children(const std::string& process_folder, std::vector<pid_t>& processes) {
  for (const std::string& list : read_per_thread(process_folder, "children")) {
    char* rest = const_cast<char*>(list.c_str());
    while (const long child = std::strtol(rest, &rest, 10)) {
      processes.push_back(static_cast<pid_t>(child));
    }
  }
}

/// The text of a stat file from its field `number` on. The name, field 2, may hold anything.
const char* stat_field(const std::string& stat, int number) {
  size_t at = stat.rfind(')');
  for (int field = 2; field < number && at != std::string::npos; ++field) {
    at = stat.find(' ', at + 1);
  }
  return at == std::string::npos ? "" : stat.c_str() + at + 1;
}

std::uint64_t status_number(const std::string& status, std::string_view label) {
  const size_t at = status.find(label);
  if (at == std::string::npos) return 0;
  return std::strtoull(status.c_str() + at + label.size(), nullptr, 10);
}

Duration cpu_of(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

Duration cpu_of_reaped_children(pid_t process) {
  const std::string stat = read_proc(proc_folder(process) + "/stat");
  const long ticks = std::strtol(stat_field(stat, 16), nullptr, 10) +
                     std::strtol(stat_field(stat, 17), nullptr, 10);
  return Duration(ticks * 1'000'000 / ::sysconf(_SC_CLK_TCK));
}

std::string status_with_memory(pid_t process) {
  std::string status = read_proc(proc_folder(process) + "/status");
  if (status.find("\nVmRSS:") != std::string::npos) return status;
  // Once the first thread has exited, only the others show the process's memory.
  for (std::string& thread : read_per_thread(proc_folder(process), "status")) {
    if (thread.find("\nVmRSS:") != std::string::npos) return std::move(thread);
  }
  return status;
}

}  // namespace

std::vector<pid_t> descendants() {
  std::vector<pid_t> processes;
  append_children("/proc/self", processes);
  for (size_t i = 0; i < processes.size(); ++i) {
    append_children(proc_folder(processes[i]), processes);
  }
  return processes;
}

Sample sample_processes(const std::vector<pid_t>& processes) {
  Sample sample;
  // Parents come first, so a child that is reaped meanwhile is missed once, never counted twice.
  for (const pid_t process : processes) {
    sample.cpu += cpu_of(process) + cpu_of_reaped_children(process);
    const std::string status = status_with_memory(process);
    sample.resident = sample.resident +
                      kib(status_number(status, "\nVmRSS:") + status_number(status, "\nVmSwap:"));
    sample.page_tables = sample.page_tables + kib(status_number(status, "\nVmPTE:"));
    sample.tasks += status_number(status, "\nThreads:");
  }
  return sample;
}

bool any_runnable(const std::vector<pid_t>& processes) {
  for (const pid_t process : processes) {
    for (const std::string& stat : read_per_thread(proc_folder(process), "stat")) {
      const char state = *stat_field(stat, 3);
      if (state == 'R' || state == 'D') return true;
    }
  }
  return false;
}

void kill_children() {
  std::vector<pid_t> children;
  append_children("/proc/self", children);
  for (const pid_t child : children) {
    // Until a child is reaped, its process id and its group id cannot pass to an unrelated process.
    const pid_t group = ::getpgid(child);
    if (group > 1 && group != ::getpgrp()) ::kill(-group, SIGKILL);
    ::kill(child, SIGKILL);
  }
}

}  // namespace judge::supervisor
