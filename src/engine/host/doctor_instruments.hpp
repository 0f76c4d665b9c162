#pragma once

#include "engine/host/doctor.hpp"

namespace judge::engine {

/// Whether a language that works can also be diagnosed. Small faulty programs are really run.
Finding try_instruments(Engine& engine, const Language& language);

}  // namespace judge::engine
