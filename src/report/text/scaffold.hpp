#pragma once

#include <string>
#include <vector>

#include "report/style.hpp"

namespace judge::report {

/// What `judge init` or `judge new` made.
struct Scaffold {
  struct Step {
    std::string command;
    std::string purpose;
  };

  std::string folder;
  /// Below the folder.
  std::vector<std::string> files;
  /// Whole sentences.
  std::vector<std::string> notes;
  std::vector<Step> next;
};

std::string render_scaffold(const Scaffold& made, const Style& style);
std::string scaffold_json(const Scaffold& made);

}  // namespace judge::report
