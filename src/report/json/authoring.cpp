// The documents of gen, mutate, schema, stress and verify.

#include "base/display.hpp"
#include "engine/judge.hpp"
#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

using authoring::Survivor;
using authoring::Verification;

std::string_view status_of(const Survivor& survivor) {
  if (survivor.kind == Survivor::Kind::hole) return "hole";
  return survivor.kind == Survivor::Kind::equivalent ? "equivalent" : "no witness found";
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

Json fault_in_test_json(const Error& fault) {
  return {{"file", fault.where().file}, {"line", fault.where().line}, {"message", fault.message()}};
}

Json draft_trial_json(const std::optional<authoring::DraftTrial>& trial) {
  if (!trial) return nullptr;
  return {{"tried", trial->tried},
          {"refused", trial->refused},
          {"input", trial->refused > 0 ? Json(trial->input) : Json()},
          {"reason", text_or_null(trial->reason)}};
}

Json limit_json(std::optional<Duration> limit) {
  if (!limit) return nullptr;
  return json_score(std::chrono::duration<double, std::milli>(*limit).count());
}

Json verified_solution_json(const Verification& found,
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

Json json_generation(const authoring::Generation& result) {
  const auto difference = [](const auto& each) {
    return Json{{"file", each.file}, {"reason", each.reason}};
  };
  return {{"id", result.problem},
          {"ok", result.differences.empty()},
          {"has_recipe", result.has_recipe},
          {"tests", result.tests},
          {"files_written", result.files_written},
          {"files_removed", result.files_removed},
          {"differences", json_list(result.differences, difference)},
          {"notes", result.notes}};
}

Json json_survivor(const Survivor& survivor) {
  const std::optional<authoring::Counterexample>& witness = survivor.witness;
  return {{"file", survivor.file},
          {"line", survivor.line},
          {"change", survivor.change},
          {"status", status_of(survivor)},
          {"witness", witness ? Json(witness->input) : Json()},
          {"verdict", witness ? json_verdict(survivor.verdict) : Json()},
          {"message", witness ? witness->message : ""},
          {"runs", survivor.runs},
          {"mended", survivor.is_mended}};
}

Json json_constant_output(const std::optional<authoring::ConstantOutput>& constant) {
  if (!constant) return nullptr;
  return {{"output", constant->output},
          {"share", json_score(constant->share)},
          {"tests_passed", constant->tests_passed},
          {"tests", constant->tests}};
}

Json json_verification(const Verification& found) {
  const auto solution = [&](const auto& each) { return verified_solution_json(found, each); };
  return {{"id", found.problem},
          {"ok", found.errors.empty()},
          {"errors", json_list(found.errors, engine::judge_error_line)},
          {"warnings", json_list(found.warnings, engine::judge_error_line)},
          {"notes", found.notes},
          {"sandbox", text_or_null(found.sandbox)},
          {"time_limit_ms", limit_json(found.time_limit)},
          {"proposed_time_limit_ms", limit_json(found.proposed_time_limit)},
          {"constant_output", json_constant_output(found.constant_output)},
          {"submissions", json_list(found.solutions, solution)}};
}

}  // namespace

std::string generation_json(const std::vector<authoring::Generation>& results) {
  return json_text(json_document({{"problems", json_list(results, json_generation)}}));
}

std::string schema_draft_json(const authoring::SchemaDraft& draft) {
  return json_text(json_document(
      {{"problem", draft.problem},
       {"ok", draft.passes_checks()},
       {"text", draft.text},
       {"file", draft.file.empty() ? Json() : Json(display_path(draft.file))},
       {"save_failure",
        draft.save_failure ? Json(engine::judge_error_line(*draft.save_failure)) : Json()},
       {"tests", draft.tests},
       {"rejected", json_list(draft.rejected, fault_in_test_json)},
       {"untidy", json_list(draft.untidy, fault_in_test_json)},
       {"invalid", json_list(draft.invalid, fault_in_test_json)},
       {"validators", draft_trial_json(draft.validators)},
       {"reference", draft_trial_json(draft.reference)},
       {"draw_failure", text_or_null(draft.draw_failure)},
       {"doubts", draft.doubts},
       {"notes", draft.notes}}));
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
  json["survivors"] = json_list(result.survivors, json_survivor);
  json["added"] = json_list(result.added, [](const authoring::AddedTest& test) {
    return Json{{"name", test.name}, {"input", test.input}};
  });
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
  json["diagnosis"] = json_diagnosis(result.diagnosis);
  json["notes"] = result.notes;
  if (report.save_failure) {
    json["notes"].push_back("Nothing was saved: " + engine::judge_error_line(*report.save_failure));
  }
  return json_text(std::move(json));
}

std::string verification_json(const std::vector<Verification>& all) {
  return json_text(json_document({{"problems", json_list(all, json_verification)}}));
}

}  // namespace judge::report
