#pragma once

#include <string>
#include <vector>

#include "authoring/draft/draft.hpp"
#include "authoring/mutate/mutate.hpp"
#include "authoring/verify/verify.hpp"
#include "classroom/marks/grading.hpp"
#include "engine/host/doctor.hpp"
#include "report/style.hpp"
#include "report/summaries.hpp"

/// What the commands print for people. That of `judge run` is in terminal.hpp.
namespace judge::report {

/// What `judge grade` prints: students by problems, and then whatever needs the teacher's eye.
std::string render_class(const Grading& grading, const Style& style);

/// The failed secret tests, for Gradescope's staff, who get no files.
std::string render_secret_failures(const Grading& grading);

/// What `grade --dry-run` prints: who handed in what, with every repair and remark.
std::string render_matching(const classroom::Class& found,
                            const std::vector<classroom::DoubtGroup>& needs_a_look,
                            const std::vector<CourseProblem>& problems, const Style& style);

/// What `grade --shard` prints. `out` is the folder of results.
std::string render_share(const ShareSummary& share, const fs::path& out);

/// What `judge verify` prints for one problem.
std::string render_verification(const authoring::Verification& found, const Style& style);
/// The line that follows several problems.
std::string render_verification_total(const std::vector<authoring::Verification>& all,
                                      const Style& style);

/// What `judge gen` prints for one problem.
std::string render_generation(const authoring::Generation& result, bool is_check,
                              const Style& style);

/// `fix_command` is suggested, unless it is empty, if holes are left.
std::string render_mutation(const authoring::MutationResult& result, const std::string& fix_command,
                            const Style& style);

std::string render_stress(const StressReport& report, const Style& style);

/// What `judge schema` says about its draft, without the draft itself.
std::string render_draft_findings(const authoring::SchemaDraft& draft, const Style& style);

/// What `judge export` prints.
std::string render_export(const ExportSummary& summary);
std::string render_autograder(const AutograderSummary& autograder);

/// What `judge doctor` prints.
std::string render_checkup(const engine::Checkup& checkup, const Style& style);
/// What `judge cache` prints.
std::string render_cache(const CacheSummary& cache, const Style& style);
/// What `judge serve` prints once it listens.
std::string render_server(const ServerSummary& server);
/// What `judge init` and `judge new` print.
std::string render_scaffold(const Scaffold& made, const Style& style);

}  // namespace judge::report
