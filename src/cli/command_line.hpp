#pragma once

#include <vector>

#include "cli/command.hpp"

namespace judge::cli {

/// Fills in the arguments' targets, and returns the command that was named. Returns null after
/// printing the help or the version. Throws Error for wrong usage.
const Command* parse_command_line(int argc, char** argv, const std::vector<Command>& commands,
                                  const std::vector<Argument>& common);

}  // namespace judge::cli
