#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

/// The man page and the bash completion, which are made from the same commands as `--help`. The
/// build installs both.
namespace judge::cli {

constexpr const char* program_summary =
    "Judges programs in a sandbox: one submission, or a whole class.";

std::string man_page(const std::vector<Command>& commands, const std::vector<Argument>& common);
std::string bash_completion(const std::vector<Command>& commands,
                            const std::vector<Argument>& common);

}  // namespace judge::cli
