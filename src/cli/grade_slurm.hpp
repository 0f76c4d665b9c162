#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/grading.hpp"

namespace judge::cli {

/// Submits those of `count` shares that are missing or stale, and their merge, and waits for it.
ExitStatus grade_on_slurm(Session& session, const GradeArguments& arguments, std::uint64_t count,
                          const std::vector<std::string>& sbatch_options);

}  // namespace judge::cli
