#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "base/units.hpp"

/// Facts about the machine, as this process sees it.
namespace judge::engine::host {

/// Empty where this kernel has no such file.
std::string read_kernel_file(const std::string& path);

/// The physical cores within the affinity mask and the CPU quota. Two threads of one core slow each
/// other down, which would show in CPU times.
std::size_t usable_cores();

/// Memory that can be used without swapping, within a container's limit.
Bytes available_memory();

std::string cpu_model();

/// How many processes the kernel has killed for want of memory since it started.
std::uint64_t out_of_memory_kills();

/// Differs between any two builds of judge.
std::string build_id();

}  // namespace judge::engine::host
