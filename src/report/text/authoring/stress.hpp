#pragma once

#include <optional>
#include <string>

#include "authoring/stress/result.hpp"
#include "authoring/stress/save.hpp"
#include "report/style.hpp"

namespace judge::report {

/// All that `judge stress` tells.
struct StressReport {
  authoring::StressResult result;
  /// For a shell: gives the same result again.
  std::string command;
  std::optional<authoring::SavedCase> saved;
};

std::string render_stress(const StressReport& report, const Style& style);
std::string stress_json(const StressReport& report);

}  // namespace judge::report
