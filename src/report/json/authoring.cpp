// The documents of gen, mutate, stress and verify.

#include "base/display.hpp"
#include "engine/judge.hpp"
#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

std::string_view status_of(const authoring::Survivor& survivor) {
  if (survivor.kind == authoring::Survivor::Kind::hole) return "hole";
  return survivor.kind == authoring::Survivor::Kind::equivalent ? "equivalent" : "no witness found";
}

Json json_counterexample(const authoring::Counterexample& example) {
  constexpr std::string_view shrinking[] = {"none", "finished", "out_of_budget"};
  return {{"input", example.input},
          {"expected", example.expected},
          {"actual", example.actual},
          {"message", example.message},
          {"stderr", example.evidence.error_output},
          {"transcript", example.evidence.transcript},
          {"args", example.args},
          {"origin", in_words(example.origin)},
          {"original_bytes", example.original_size},
          {"shrinking", shrinking[static_cast<int>(example.shrinking)]},
          {"shrink_runs", example.shrink_runs},
          {"flaky", example.is_flaky}};
}

Json findings_json(const std::vector<Error>& findings) {
  Json lines = Json::array();
  for (const Error& finding : findings) lines.push_back(engine::judge_error_line(finding));
  return lines;
}

Json limit_json(std::optional<Duration> limit) {
  if (!limit) return nullptr;
  return json_score(std::chrono::duration<double, std::milli>(*limit).count());
}

Json verified_solution_json(const authoring::Verification& found,
                            const authoring::VerifiedSolution& solution) {
  Json json{{"name", solution.name},
            {"verdict", nullptr},
            {"score", nullptr},
            {"as_expected", solution.result ? Json(solution.is_as_expected) : Json()},
            {"groups", Json::object()}};
  if (!solution.result) return json;
  json["verdict"] = json_verdict(solution.result->verdict);
  json["score"] = json_score(solution.result->score);
  for (const authoring::TestColumn& group : found.groups) {
    json["groups"][printable_line(group.name)] =
        json_verdict(group_verdict(*solution.result, group));
  }
  return json;
}

}  // namespace

std::string generation_json(const std::vector<authoring::Generation>& results) {
  Json document = json_document();
  Json& problems = document["problems"] = Json::array();
  for (const authoring::Generation& result : results) {
    Json differences = Json::array();
    for (const auto& [file, reason] : result.differences) {
      differences.push_back({{"file", file}, {"reason", reason}});
    }
    problems.push_back({{"id", result.problem},
                        {"ok", result.differences.empty()},
                        {"has_recipe", result.has_recipe},
                        {"tests", result.tests},
                        {"files_written", result.files_written},
                        {"files_removed", result.files_removed},
                        {"differences", std::move(differences)},
                        {"notes", result.notes}});
  }
  return json_text(std::move(document));
}

std::string mutation_json(const authoring::MutationResult& result) {
  Json json = json_document();
  json["problem"] = result.problem;
  json["reference"] = result.reference;
  json["sandbox"] = result.sandbox;
  json["mutants"] = result.mutants;
  json["killed"] = result.killed;
  json["not_compiled"] = result.not_compiled;
  json["holes"] = result.open_holes();
  json["survivors"] = Json::array();
  for (const authoring::Survivor& survivor : result.survivors) {
    const std::optional<authoring::Counterexample>& witness = survivor.witness;
    json["survivors"].push_back({{"file", survivor.file},
                                 {"line", survivor.line},
                                 {"change", survivor.change},
                                 {"status", status_of(survivor)},
                                 {"witness", witness ? Json(witness->input) : Json()},
                                 {"verdict", witness ? json_verdict(survivor.verdict) : Json()},
                                 {"message", witness ? witness->message : ""},
                                 {"runs", survivor.runs},
                                 {"mended", survivor.is_mended}});
  }
  json["added"] = Json::array();
  for (const authoring::AddedTest& test : result.added) {
    json["added"].push_back({{"name", test.name}, {"input", test.input}});
  }
  json["errors"] = result.errors;
  json["notes"] = result.notes;
  return json_text(std::move(json));
}

std::string stress_json(const StressReport& report) {
  const authoring::StressResult& result = report.result;
  Json json = json_document();
  json["problem"] = result.problem;
  json["language"] = text_or_null(result.language);
  json["sandbox"] = result.sandbox;
  json["reference"] = result.reference;
  json["verdict"] = json_verdict(result.verdict);
  json["message"] = result.message;
  json["runs"] = result.runs;
  json["seed"] = result.seed;
  json["exhaustive"] = result.is_exhaustive;
  json["counterexample"] =
      result.counterexample ? json_counterexample(*result.counterexample) : Json();
  json["command"] = report.command;
  json["saved"] = report.saved ? Json(report.saved->test) : Json();
  json["compile_log"] = result.compile_log;
  json["notes"] = result.notes;
  if (report.save_failure) {
    json["notes"].push_back("Nothing was saved: " + engine::judge_error_line(*report.save_failure));
  }
  return json_text(std::move(json));
}

std::string verification_json(const std::vector<authoring::Verification>& all) {
  Json document = json_document();
  Json& problems = document["problems"] = Json::array();
  for (const authoring::Verification& found : all) {
    Json solutions = Json::array();
    for (const authoring::VerifiedSolution& solution : found.solutions) {
      solutions.push_back(verified_solution_json(found, solution));
    }
    problems.push_back({{"id", found.problem},
                        {"ok", found.errors.empty()},
                        {"errors", findings_json(found.errors)},
                        {"warnings", findings_json(found.warnings)},
                        {"notes", found.notes},
                        {"sandbox", text_or_null(found.sandbox)},
                        {"time_limit_ms", limit_json(found.time_limit)},
                        {"proposed_time_limit_ms", limit_json(found.proposed_time_limit)},
                        {"submissions", std::move(solutions)}});
  }
  return json_text(std::move(document));
}

}  // namespace judge::report
