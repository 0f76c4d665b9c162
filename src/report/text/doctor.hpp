#pragma once

#include <string>

#include "engine/host/doctor.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge doctor` prints.
std::string render_diagnosis(const engine::Diagnosis& diagnosis, const Style& style);
std::string diagnosis_json(const engine::Diagnosis& diagnosis);

}  // namespace judge::report
