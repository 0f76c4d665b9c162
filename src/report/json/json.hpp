#pragma once

#include <string>

#include "authoring/draft/draft.hpp"
#include "authoring/mutate/mutate.hpp"
#include "authoring/verify/verify.hpp"
#include "base/error.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/host/doctor.hpp"
#include "engine/result.hpp"
#include "report/summaries.hpp"

namespace judge::report {

/// Adding keys does not raise it.
constexpr int json_schema_version = 1;

/// What `judge run --json` prints. Like every document here it is valid UTF-8 and ends in a line
/// feed.
std::string run_json(const SubmissionResult& result);

/// results.json, which `judge grade --json` also prints.
void write_grading_json(const Grading& grading, const PieceSink& sink);

/// Gradescope's results.json for a class of one. All of it is for the student.
std::string gradescope_results(const Grading& grading, const std::vector<Language>& languages);

/// What the other commands print under --json.
std::string matching_json(const classroom::Class& found,
                          const std::vector<classroom::DoubtGroup>& needs_a_look,
                          const std::vector<CourseProblem>& problems);
std::string share_json(const ShareSummary& share);
std::string generation_json(const std::vector<authoring::Generation>& results);
std::string verification_json(const std::vector<authoring::Verification>& all);
std::string stress_json(const StressReport& report);
std::string mutation_json(const authoring::MutationResult& result);
std::string schema_draft_json(const authoring::SchemaDraft& draft);
std::string export_json(const ExportSummary& summary);
std::string autograder_json(const AutograderSummary& autograder);
std::string checkup_json(const engine::Checkup& checkup);
std::string cache_json(const CacheSummary& cache);
std::string scaffold_json(const Scaffold& made);
/// This document is one line, so that a program can read it while the server goes on running.
std::string server_json(const ServerSummary& server);

/// What any command prints under --json when it cannot do its work.
std::string error_json(const Error& error);

}  // namespace judge::report
