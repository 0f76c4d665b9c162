// The documents of doctor, cache, serve, init and new.

#include "base/display.hpp"
#include "report/json/builder.hpp"
#include "report/json/json.hpp"
#include "report/words.hpp"

namespace judge::report {
namespace {

Json json_finding(const engine::Finding& finding) {
  return {{"id", finding.id},
          {"status", status_name(finding.status)},
          {"message", finding.message},
          {"remedy", text_or_null(finding.remedy)}};
}

Json json_timings(const engine::Timings& timings) {
  return {{"median_ms", static_cast<double>(timings.median.count()) / 1e3},
          {"spread", timings.spread}};
}

}  // namespace

std::string checkup_json(const engine::Checkup& checkup) {
  Json document = json_document();
  document["ok"] = checkup.can_grade();
  document["sandbox"] = checkup.level ? Json(to_string(*checkup.level)) : Json();
  document["jobs"] = checkup.jobs;
  document["levels"] = json_list(checkup.levels, json_finding);
  Json& languages = document["languages"] = Json::array();
  for (const engine::LanguageFinding& language : checkup.languages) {
    Json& added = languages.emplace_back(json_finding(language.finding));
    added["name"] = language.name;
    added["version"] = text_or_null(language.version);
    added["path"] = text_or_null(language.path);
  }
  document["diagnosis"] = json_list(checkup.diagnosis, json_finding);
  document["frameworks"] = json_list(checkup.frameworks, json_finding);
  document["host"] = json_list(checkup.host, json_finding);
  document["timing"] = nullptr;
  if (checkup.noise) {
    document["timing"] = {{"alone", json_timings(checkup.noise->alone)},
                          {"all_jobs", json_timings(checkup.noise->with_all_jobs)}};
  }
  return json_text(std::move(document));
}

std::string cache_json(const CacheSummary& cache) {
  const auto& [state, freed] = cache;
  Json document = json_document();
  document["path"] = state.folder.string();
  document["size_bytes"] = state.size().count;
  document["cap_bytes"] = state.cap.count;
  document["entries"] = state.entries;
  document["generated"] = {{"packages", state.generated},
                           {"size_bytes", state.generated_size.count}};
  document["freed_bytes"] = freed.value_or(Bytes{}).count;
  document["trouble"] = nullptr;
  if (!state.trouble.empty()) {
    document["trouble"] = {{"message", state.trouble}, {"remedy", state.remedy}};
  }
  return json_text(std::move(document));
}

std::string server_json(const ServerSummary& server) {
  const Json document = json_document({{"url", server.url},
                                       {"staff_link", server.staff_link},
                                       {"links", printable_line(server.links.native())},
                                       {"listening", server.listening}});
  return document.dump() + "\n";
}

std::string scaffold_json(const Scaffold& made) {
  Json document = json_document();
  document["folder"] = made.folder;
  document["files"] = made.files;
  document["notes"] = made.notes;
  document["next"] = json_list(made.next, &Scaffold::Step::command);
  return json_text(std::move(document));
}

}  // namespace judge::report
