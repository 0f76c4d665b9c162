#include "engine/host/host.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sched.h>

#include <cstdlib>
#include <set>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::engine::host {
namespace {

/// What follows the label on the first line that starts with it.
std::string labelled(const std::string& text, std::string_view label) {
  for (const std::string& line : split_lines(text)) {
    if (!line.starts_with(label)) continue;
    const size_t start = line.find_first_not_of(" \t:", label.size());
    return start == std::string::npos ? "" : line.substr(start);
  }
  return {};
}

std::uint64_t leading_number(const std::string& text) {
  return is_digit(text[0]) ? std::strtoull(text.c_str(), nullptr, 10) : 0;
}

/// Our control group for the controller and those above it, in either version of the hierarchy.
std::vector<fs::path> control_groups(const std::string& controller) {
  std::vector<fs::path> folders;
  for (const std::string& line : split_lines(read_kernel_file("/proc/self/cgroup"))) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3 || !(fields[1].empty() || contains(split(fields[1], ','), controller))) {
      continue;
    }
    folders.push_back(fs::path("/sys/fs/cgroup") / fields[1]);
    for (const fs::path& part : fs::path(fields[2]).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

/// 0 when the group has no quota.
std::uint64_t cores_in_quota(const fs::path& group) {
  std::vector<std::string> quota = split_words(read_kernel_file(group / "cpu.max"));
  if (quota.size() != 2) {
    quota = {read_kernel_file(group / "cpu.cfs_quota_us"),
             read_kernel_file(group / "cpu.cfs_period_us")};
  }
  const std::uint64_t time = leading_number(quota[0]);
  const std::uint64_t period = leading_number(quota[1]);
  return time == 0 || period == 0 ? 0 : std::max<std::uint64_t>(time / period, 1);
}

int find_build_id(dl_phdr_info* program, size_t /*size*/, void* result) {
  for (const auto* segment = program->dlpi_phdr; segment < program->dlpi_phdr + program->dlpi_phnum;
       ++segment) {
    if (segment->p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives the address as a number.
    const auto* notes = reinterpret_cast<const char*>(program->dlpi_addr + segment->p_vaddr);
    static_cast<std::string*>(result)->append(notes, segment->p_memsz);
  }
  return 1;  // The first object is the program itself.
}

}  // namespace

std::string read_kernel_file(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? read_all(file.get(), path) : "";
}

std::size_t usable_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    const std::string siblings = read_kernel_file(
        fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu));
    cores.insert(siblings.empty() ? std::to_string(cpu) : siblings);
  }
  size_t count = cores.size();
  for (const fs::path& group : control_groups("cpu")) {
    if (const std::uint64_t quota = cores_in_quota(group)) count = std::min<size_t>(count, quota);
  }
  return count;
}

Bytes available_memory() {
  Bytes available =
      kib(leading_number(labelled(read_kernel_file("/proc/meminfo"), "MemAvailable")));
  for (const fs::path& group : control_groups("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      const Bytes limit{leading_number(read_kernel_file(group / file))};
      if (limit.count > 0) available = std::min(available, limit);
    }
  }
  return available;
}

std::string cpu_model() {
  const std::string description = read_kernel_file("/proc/cpuinfo");
  std::string name = labelled(description, "model name");
  if (!name.empty()) return name;
  return fmt::format("implementer {}, part {}", labelled(description, "CPU implementer"),
                     labelled(description, "CPU part"));
}

std::uint64_t out_of_memory_kills() {
  return leading_number(labelled(read_kernel_file("/proc/vmstat"), "oom_kill"));
}

std::string build_id() {
  std::string notes;
  ::dl_iterate_phdr(find_build_id, &notes);
  return notes;
}

}  // namespace judge::engine::host
