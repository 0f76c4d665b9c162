#pragma once

#include "engine/host/doctor.hpp"

namespace judge::engine {

/// Whether a test framework is installed. Its language must work.
Finding look_for_framework(Engine& engine, const language::Framework& framework);

/// The finding for a test framework whose language does not work.
Finding framework_without_language(Engine& engine, const language::Framework& framework);

}  // namespace judge::engine
