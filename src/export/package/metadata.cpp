// Writes problem.yaml: how the problem is judged, and what its original problem.yaml says about its
// authors and source.

#include <fmt/core.h>

#include <cmath>

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "export/package/parts.hpp"

namespace judge::exporting {
namespace {

/// The names in a list of people or sources, without e-mail addresses. Each item is a text, or a
/// map with the key `name`.
std::vector<std::string> names_in(const Yaml& value) {
  if (!value) return {};
  std::vector<std::string> names;
  for (const Yaml& item : value.is_list() ? value.items() : std::vector{value}) {
    const std::string& name = item.is_map() ? item.required("name").text() : item.text();
    names.emplace_back(trim(name.substr(0, name.find('<'))));
  }
  return names;
}

/// A UUID made from the problem's id and title. It has version 8, which is for UUIDs that an
/// application makes in its own way.
std::string uuid_for(const Problem& problem) {
  const std::string hex = Hasher().add(problem.id).add(problem.title).finish().hex();
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

double in_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }

class MetadataWriter {
 public:
  explicit MetadataWriter(Job& job) : job_(job), problem_(job.problem), own_(own_yaml()) {}

  std::string write(const std::vector<Statement>& statements) {
    if (job_.is_legacy()) {
      write_legacy();
    } else {
      write_modern(statements);
    }
    out_["uuid"] = uuid_for(problem_);
    for (const char* key : {"uuid", "license", "rights_owner"}) copy(key);
    write_limits(out_["limits"]);
    return out_.text();
  }

 private:
  Yaml own_yaml() const {
    const fs::path path = problem_.folder / "problem.yaml";
    return problem_.is_icpc() && name_exists(path) ? Yaml::load(path) : Yaml::parse("", "");
  }

  /// Copies a key from the original. A scalar becomes a text, as the standard wants even if the
  /// author wrote `version: 2`.
  void copy(std::string_view key) {
    if (const Yaml value = own_[key])
      out_[key] = value.is_scalar() ? value.text() : YamlDraft(value);
  }

  void write_legacy() {
    if (job_.layout.is_scored) out_["type"] = "scoring";
    out_["name"] = problem_.title;
    const Yaml credits = own_["author"] ? own_["author"] : own_["credits"];
    const std::vector<std::string> authors =
        names_in(credits.is_map() ? credits["authors"] : credits);
    if (!authors.empty()) out_["author"] = join(authors, ", ");
    if (const Yaml source = own_["source"]) {
      out_["source"] = join(names_in(source), ", ");
      if (source.is_map() && source["url"]) out_["source_url"] = source["url"];
      copy("source_url");
    }
    if (own_["keywords"]) {
      std::vector<std::string> keywords = own_["keywords"].texts();
      for (std::string& word : keywords)
        word = own_["keywords"].is_list() ? replace_all(word, " ", "-") : word;
      out_["keywords"] = join(keywords, " ");
    }
    if (job_.layout.keeps_grading) {
      for (const char* key : {"validation", "validator_flags", "grading"}) copy(key);
    } else if (problem_.checker || problem_.interactor || compares_lines(problem_)) {
      out_["validation"] =
          fmt::format("custom{}{}", problem_.interactor ? " interactive" : "",
                      job_.layout.is_scored && job_.layout.checker_scores ? " score" : "");
    }
    if (!problem_.languages.empty()) {
      job_.note("A legacy package cannot limit the languages, so all are allowed.");
    }
    job_.out.add(".timelimit", fmt::format("{}\n", in_seconds(problem_.limits.time)));
  }

  void write_modern(const std::vector<Statement>& statements) {
    out_["problem_format_version"] = "2025-09";
    std::vector<std::string> type{job_.layout.is_scored ? "scoring" : "pass-fail"};
    if (problem_.interactor) type.emplace_back("interactive");
    if (problem_.most_passes > 1) type.emplace_back("multi-pass");
    out_["type"] = type.size() == 1 ? type.front() : YamlDraft(type);
    for (const Statement& statement : statements) {
      const bool is_translated = own_["name"].is_map() && own_["name"][statement.language];
      out_["name"][statement.language] =
          is_translated ? own_["name"][statement.language].text() : problem_.title;
    }
    if (own_["author"] && !own_["credits"]) {
      std::vector<std::string> authors =
          split(replace_all(join(own_["author"].texts(), ","), " and ", ","), ',');
      for (std::string& author : authors) author = std::string(trim(author));
      std::erase(authors, "");
      out_["credits"]["authors"] = authors;
    }
    if (own_["source"].is_scalar() && own_["source_url"]) {
      out_["source"]["name"] = own_["source"].text();
      out_["source"]["url"] = own_["source_url"];
    } else {
      copy("source");
    }
    for (const char* key : {"credits", "version"}) copy(key);
    if (const Yaml end = own_["embargo_until"]) out_["embargo_until"] = YamlDraft::bare(end.text());
    if (const Yaml keywords = own_["keywords"]) {
      out_["keywords"] = keywords.is_list() ? keywords.texts() : split_words(keywords.text());
    }
    if (!problem_.languages.empty()) out_["languages"] = problem_.languages;
    if (const Yaml allowed = own_["allow_file_writing"]; allowed && allowed.boolean()) {
      out_["allow_file_writing"] = true;
    }
  }

  void write_time_limit(YamlDraft& limits) const {
    limits["time_limit"] = in_seconds(problem_.limits.time);
    // The limit must be a multiple of the resolution.
    Duration resolution = problem_.time_rule.resolution;
    if (problem_.limits.time % resolution != Duration()) resolution = std::chrono::seconds(1);
    while (problem_.limits.time % resolution != Duration()) resolution /= 10;
    if (resolution != package::TimeRule().resolution) {
      limits["time_resolution"] = in_seconds(resolution);
    }
    if (own_["limits"]["time_multipliers"] || problem_.format == package::Format::icpc_legacy) {
      limits["time_multipliers"]["ac_to_time_limit"] = problem_.time_rule.above_accepted;
      limits["time_multipliers"]["time_limit_to_tle"] = problem_.time_rule.below_too_slow;
    }
    if (problem_.most_passes > 1) limits["validation_passes"] = problem_.most_passes;
  }

  void write_limits(YamlDraft& limits) const {
    const auto size = [&](const char* key, Bytes limit, Bytes unit, Bytes usual = {}) {
      if (limit != usual) limits[key] = (limit.count + unit.count - 1) / unit.count;
    };
    const auto time = [&](const char* key, Duration limit, Duration usual) {
      if (limit != usual) limits[key] = std::ceil(in_seconds(limit));
    };
    const Problem usual;
    if (!job_.is_legacy()) {
      write_time_limit(limits);
    } else if (problem_.format == package::Format::icpc_legacy) {
      limits["time_multiplier"] = problem_.time_rule.above_accepted;
      limits["time_safety_margin"] = problem_.time_rule.below_too_slow;
    }
    size("memory", problem_.limits.memory, mib(1));
    size("output", problem_.limits.output, mib(1));
    size("code", problem_.code_limit.value_or(Bytes()), kib(1));
    time("compilation_time", problem_.compile_limits.time, usual.compile_limits.time);
    size("compilation_memory", problem_.compile_limits.memory, mib(1), usual.compile_limits.memory);
    time("validation_time", problem_.checker_limits.time, usual.checker_limits.time);
    size("validation_memory", problem_.checker_limits.memory, mib(1), usual.checker_limits.memory);
    size("validation_output", problem_.checker_limits.output, mib(1), usual.checker_limits.output);
  }

  Job& job_;
  const Problem& problem_;
  Yaml own_;
  YamlDraft out_;
};

}  // namespace

void add_problem_yaml(Job& job, const std::vector<Statement>& statements) {
  job.out.add("problem.yaml", MetadataWriter(job).write(statements));
}

}  // namespace judge::exporting
