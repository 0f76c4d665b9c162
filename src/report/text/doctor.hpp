#pragma once

#include <string>

#include "engine/host/doctor.hpp"
#include "report/style.hpp"

namespace judge {

/// What `judge doctor` prints.
std::string render_diagnosis(const Diagnosis& diagnosis, const Style& style);
std::string diagnosis_json(const Diagnosis& diagnosis);

}  // namespace judge
