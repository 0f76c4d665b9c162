#pragma once

#include <string>

#include "base/error.hpp"
#include "base/file_pieces.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/result.hpp"

namespace judge::report {

/// What `judge run --json` prints. Like every document here it is valid UTF-8 and ends in a line
/// feed.
std::string run_json(const SubmissionResult& result);

/// results.json, which `judge grade --json` also prints.
void write_grading_json(const Grading& grading, const PieceSink& sink);

/// What any command prints under --json when it cannot do its work.
std::string error_json(const Error& error);

}  // namespace judge::report
