#pragma once

#include <string>
#include <string_view>
#include <vector>

/// What a page of the manual tells its reader to do, and what it says will be printed.
namespace judge::test {

struct PageStep {
  enum class Kind {
    /// A line of an `sh` block, or a line after "$ " in a `console` block.
    command,
    /// A block after a line that holds only "`NAME`:". The reader saves it under that name.
    file,
    /// A `text` block: a piece of output whose command is told in prose.
    excerpt,
  };
  Kind kind = Kind::command;
  /// The command without its comment, or the file's name.
  std::string subject;
  /// The output that is shown, if any, or the file's content.
  std::string text;
};

/// Passes over other blocks of YAML and JSON. Throws for any other block, which might hide
/// commands.
std::vector<PageStep> steps_of_page(std::string_view markdown);

/// Whether `shown` is the output, but for what differs between machines: times, memory, the slowest
/// test, the sandbox level and the widths of columns. A line "..." stands for any number of lines.
bool shows_output(std::string_view shown, std::string_view output);

}  // namespace judge::test
