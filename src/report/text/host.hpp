#pragma once

#include <string>

#include "engine/host/doctor.hpp"
#include "report/style.hpp"
#include "report/summaries.hpp"

namespace judge::report {

/// What `judge doctor` prints.
std::string render_checkup(const engine::Checkup& checkup, const Style& style);
/// What `judge cache` prints.
std::string render_cache(const CacheSummary& cache, const Style& style);
/// What `judge init` and `judge new` print.
std::string render_scaffold(const Scaffold& made, const Style& style);

}  // namespace judge::report
