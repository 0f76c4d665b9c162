#pragma once

#include <optional>
#include <string>
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/run/run_case.hpp"

namespace judge::engine {

/// What a failed run looked like. Where prompts are ignored and there were some, `answers` is the
/// rest of the output, which was checked.
Evidence gather_evidence(const Problem& problem, const Case& test, const CaseRun& run,
                         const std::optional<std::string>& answers);

/// Adds what the package shows to a student who fails this open test. None of it decides the
/// result, so it is not stored. The result must have evidence.
void add_shown_test(Engine& engine, const Problem& problem, const Test& test, TestResult& result);

}  // namespace judge::engine
