#pragma once

#include <string>

#include "engine/host/doctor.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge doctor` prints.
std::string render_checkup(const engine::Checkup& checkup, const Style& style);
std::string checkup_json(const engine::Checkup& checkup);

}  // namespace judge::report
