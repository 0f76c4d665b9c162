// Notes for the user on what the problem has and the exported package lacks.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "export/package/parts.hpp"

namespace judge::exporting {
namespace {

void note_lost_folders(Job& job) {
  // These folders are not lost: they are exported under other names, or what they generate is.
  const std::vector<std::string> translated = split_words(
      "data/ data/sample/ data/secret/ generators/ statement/ problem_statement/ submissions/ "
      "include/ input_validators/ input_format_validators/ output_validator/ output_validators/");
  package::PackageTree tree(job.problem.folder);
  std::vector<std::string> lost;
  for (const char* parent : {"", "data/", "statement/", "problem_statement/"}) {
    const bool holds_statements = std::string_view(parent).ends_with("statement/");
    for (const package::PackageTree::Entry& entry : tree.entries_of(parent)) {
      const std::string name = parent + entry.name + (entry.is_folder ? "/" : "");
      if (holds_statements ? !entry.name.starts_with("solution") : !entry.is_folder) continue;
      const auto next = job.out.files.lower_bound(name);
      const bool is_kept = next != job.out.files.end() && next->first.starts_with(name);
      if (!is_kept && !contains(translated, name)) lost.push_back(name);
    }
  }
  if (!lost.empty()) job.note(fmt::format("Left out: {}.", join(lost, ", ")));
}

void note_lost_side_files(Job& job) {
  const Problem& problem = job.problem;
  const std::vector<std::string> endings = split_words(
      job.is_legacy() ? ".out .in.statement .ans.statement .in.download .ans.download" : ".desc");
  std::set<std::string> lost;
  for (const Test& test : problem.tests) {
    for (const std::string& ending : endings) {
      if (!side_file(problem, test, ending).empty()) lost.insert(ending + " files");
    }
    const fs::path file = side_file(problem, test, ".yaml");
    if (file.empty() || problem.format == package::Format::icpc_legacy) continue;
    const Yaml settings = Yaml::parse(
        package::with_constants(read_typed_file(file), problem.constants), display_path(file));
    if (settings["description"]) lost.insert("descriptions");
  }
  if (lost.empty()) return;
  job.note(fmt::format("Left out of the tests: {}.", join({lost.begin(), lost.end()}, ", ")));
}

void note_lost_parts_of_points(Job& job) {
  const auto takes_no_parts = [&](const DataGroup& group) {
    return !job.layout.checker_scores || group.combine == Combine::all_or_nothing;
  };
  if (needs_adapter(job.problem) && checker_may_score(job.problem) &&
      std::ranges::any_of(job.layout.groups, takes_no_parts)) {
    job.note(
        "In an all-or-nothing group, a test is now WA if the checker gives it only part of its "
        "points.");
  }
}

}  // namespace

void note_omissions(Job& job) {
  note_lost_parts_of_points(job);
  if (job.problem.ignores_prompts) {
    job.note("'prompts: ignore' is left out, so other judges reject prompts and labels.");
  }
  if (job.problem.penalties.counts_memory_errors()) {
    job.note("The penalty for memory errors is left out, since the standard has none.");
  }
  if (job.problem.checker_sees_source && (job.is_legacy() || !job.problem.is_icpc())) {
    job.note("The checker may read the solution's source, which it will no longer get.");
  }
  if (!job.problem.group_hints.empty()) {
    job.note("hints.yaml is left out, since the standard gives a group no title or hint.");
  }
  if (!job.problem.is_icpc()) return;
  for (const Error& program : package::icpc::passed_over_programs(job.problem)) {
    job.note(fmt::format("{}: {}.", to_string(program.where()), program.message()));
  }
  note_lost_folders(job);
  note_lost_side_files(job);
}

}  // namespace judge::exporting
