#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "authoring/verify/parts.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"
#include "package/formats/icpc/icpc.hpp"
#include "package/tree.hpp"

namespace judge::authoring::verifying {
namespace {

using package::Format;
using package::PackageTree;

bool is_uuid(const std::string& text) {
  std::string shape = to_lower(text);
  std::ranges::replace_if(
      shape, [](char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); }, '0');
  return shape == "00000000-0000-0000-0000-000000000000";
}

void check_identity(const Problem& problem, const Yaml& yaml, Verification& found) {
  const Location file = place_of(problem.folder / "problem.yaml");
  const std::string make_uuid = "Write 'uuid:' and what 'cat /proc/sys/kernel/random/uuid' prints.";
  if (const Yaml uuid = yaml["uuid"]; uuid && !is_uuid(uuid.text())) {
    found.add_error({uuid.where(), "this is not a UUID", make_uuid});
  }
  if (problem.format == Format::icpc_legacy) return;
  if (!yaml["name"]) {
    found.add_error({file, "the standard requires a name", "Write 'name:' and the title."});
  }
  if (!yaml["uuid"]) found.add_error({file, "the standard requires a uuid", make_uuid});
}

void check_rights(const Problem& problem, const Yaml& yaml, Verification& found) {
  if (const Yaml url = yaml["source_url"]; url && problem.format == Format::icpc_2025) {
    found.add_error({url.where(), "source_url belongs to the legacy format",
                     "Write 'source: {name: ..., url: ...}'."});
  } else if (url && !yaml["source"]) {
    found.add_error({url.where(), "there is a source_url, but no source", "Write 'source:' too."});
  }
  const Yaml license = yaml["license"];
  if (!license) return;
  const std::vector<std::string> known =
      split("unknown,public domain,cc0,cc by,cc by-sa,educational,permission", ',');
  const std::string& name = license.text();
  const Yaml credits = yaml["credits"];
  const bool has_owner = yaml["rights_owner"] || yaml["author"] || yaml["source"] ||
                         (credits.is_map() ? credits["authors"] : credits);
  if (!contains(known, name)) {
    found.add_error({license.where(), fmt::format("the standard has no license '{}'", name),
                     suggest(name, known)});
  } else if (name == "public domain" && yaml["rights_owner"]) {
    found.add_error({yaml["rights_owner"].where(), "a problem in the public domain has no owner",
                     "Remove rights_owner, or state another license."});
  } else if (name != "public domain" && name != "unknown" && !has_owner) {
    found.add_error({license.where(), "this license needs someone who grants it",
                     "Write 'rights_owner:', or name the authors or the source."});
  }
}

/// People or sources: one or a list, each a text or a map with a name.
void check_named(const Yaml& value, std::string_view keys) {
  if (!value) return;
  if (value.is_list() && value.items().empty()) {
    value.fail("this list is empty", "Add a name, or remove the key.");
  }
  for (const Yaml& item : value.is_list() ? value.items() : std::vector{value}) {
    if (item.is_map()) item.allow_keys(split_words(keys));
    const Yaml name = item.is_map() ? item.required("name") : item;
    if (trim(name.text()).empty()) name.fail("this name is empty", "Write it, or remove it.");
  }
}

void check_credits(const Yaml& credits) {
  constexpr std::string_view of_person = "name email orcid kattis";
  if (credits.is_list()) {
    credits.fail("credits are one name or a map", "Write 'credits: {authors: [...]}'.");
  }
  if (!credits.is_map()) return;
  credits.allow_keys(
      split_words("authors contributors testers translators packagers acknowledgements"));
  for (const auto& [role, people] : credits.entries()) {
    if (role.text() != "translators") {
      check_named(people, of_person);
      continue;
    }
    for (const Yaml::Entry& language : people.entries()) check_named(language.value, of_person);
  }
}

bool is_utc_moment(const std::string& text) {
  std::string shape = text;
  std::ranges::replace_if(shape, is_digit, '0');
  const bool has_time = shape == "0000-00-00T00:00:00Z";
  if (!has_time && shape != "0000-00-00") return false;
  const auto part = [&](size_t at) { return static_cast<unsigned>(std::stoi(text.substr(at, 2))); };
  const std::chrono::year_month_day date{std::chrono::year(std::stoi(text)),
                                         std::chrono::month(part(5)), std::chrono::day(part(8))};
  return date.ok() && (!has_time || (part(11) < 24 && part(14) < 60 && part(17) < 60));
}

/// The keys of problem.yaml that say where a problem comes from. Judging reads none of them.
void check_origin(const Problem& problem, const Yaml& yaml, Verification& found) {
  if (problem.format != Format::icpc_2025) return;
  found.attempt([&] { check_credits(yaml["credits"]); });
  found.attempt([&] { check_named(yaml["source"], "name url"); });
  if (const Yaml until = yaml["embargo_until"];
      until && !(until.is_scalar() && is_utc_moment(until.text()))) {
    found.add_error({until.where(), "this is not a date",
                     "Write one such as 2027-01-31, or 2027-01-31T18:00:00Z in UTC."});
  }
}

std::set<std::string> statement_languages(const Problem& problem, PackageTree& tree) {
  const bool is_modern = problem.format == Format::icpc_2025;
  std::set<std::string> languages;
  // The root is where DOMjudge keeps it.
  for (const std::string& name :
       split_words(is_modern ? "statement" : "statement problem_statement .")) {
    const auto folder = tree.find(name);
    if (!folder || !folder->is_folder) continue;
    for (const PackageTree::Entry& file : tree.list(folder->path).entries) {
      const std::vector<std::string> parts = split(file.name, '.');
      if (parts.front() != "problem" || !contains(split_words("tex md pdf"), parts.back()))
        continue;
      if (parts.size() == 3) languages.insert(parts[1]);
      if (parts.size() == 2 && !is_modern) languages.insert("en");
    }
  }
  return languages;
}

void check_statements(const Problem& problem, PackageTree& tree, const Yaml& yaml,
                      Verification& found) {
  const bool is_legacy = problem.format == Format::icpc_legacy;
  const std::set<std::string> written = statement_languages(problem, tree);
  if (written.empty()) {
    found.add_error({place_of(problem.folder), "there is no statement",
                     is_legacy ? "Write problem_statement/problem.en.tex."
                               : "Write statement/problem.en.md, or .tex or .pdf."});
    return;
  }
  const Yaml name = yaml["name"];
  if (is_legacy || !name) return;
  std::set<std::string> named;
  if (name.is_map()) {
    for (const Yaml::Entry& entry : name.entries()) named.insert(entry.key.text());
  } else {
    named.insert("en");
  }
  if (named == written) return;
  found.add_error({name.where(),
                   fmt::format("the name is in {}, but the statement is in {}",
                               join({named.begin(), named.end()}, ", "),
                               join({written.begin(), written.end()}, ", ")),
                   fmt::format("Give one name for each statement: name: {{{}: ...}}.",
                               join({written.begin(), written.end()}, ": ..., "))});
}

void check_filing(const Problem& problem, PackageTree& tree, Verification& found) {
  if (std::ranges::count(problem.solutions, "accepted", &package::FiledSolution::folder) == 0) {
    found.add_error({place_of(problem.folder / "submissions/accepted"),
                     "there is no accepted solution", "Put a right solution there."});
  }
  std::vector<std::string> names;
  for (const package::FiledSolution& solution : problem.solutions) {
    names.push_back(solution.source.name);
    if (!solution.expectations.empty()) continue;
    found.warnings.emplace_back(
        place_of(solution.source.path), "nothing is expected of a solution in this folder",
        "Move it to one such as accepted or wrong_answer, or give it a rule in submissions.yaml.");
  }
  const auto file = tree.find("submissions/submissions.yaml");
  if (!file) return;
  const Yaml rules = Yaml::load(file->path);
  const std::vector<std::string> usual_folders = split_words(
      "accepted partially_accepted rejected wrong_answer time_limit_exceeded run_time_error "
      "brute_force");
  for (const Yaml::Entry& rule : rules.entries()) {
    const std::string& name = rule.key.text();
    const std::vector<std::string> patterns = package::icpc::expand_braces(rule.key);
    const auto matches = [&](const std::string& each) {
      return package::matches_pattern(patterns, each);
    };
    // The rule of a usual folder may well be written ahead of its solutions.
    if (std::ranges::any_of(names, matches) || contains(usual_folders, name)) continue;
    const std::string remedy = "Correct the name, or remove the rule.";
    if (name.find_first_of("*{") == std::string::npos && contains(patterns.front(), '/')) {
      found.add_error({rule.key.where(), fmt::format("there is no solution {}", name), remedy});
    } else {
      found.warnings.emplace_back(rule.key.where(), fmt::format("no solution matches {}", name),
                                  remedy);
    }
  }
}

void check_resolution(const Problem& problem, const Yaml& yaml, Verification& found) {
  const Yaml limit = yaml["limits"]["time_limit"];
  if (problem.format != Format::icpc_2025 || !limit) return;
  const std::optional<double> seconds = parse_number(limit.text());
  const Duration step = problem.time_rule.resolution;
  if (!seconds) return;
  const Duration rest = scaled(std::chrono::seconds(1), *seconds) % step;
  if (std::min(rest, step - rest) <= Duration(1)) return;
  found.warnings.emplace_back(
      limit.where(),
      fmt::format("other judges refuse a limit that is no multiple of time_resolution, {}",
                  to_string(step)),
      fmt::format("Write 'time_resolution: {}' beside it.", *seconds));
}

}  // namespace

void check_standard(const Problem& problem, Verification& found) {
  PackageTree tree(problem.folder);
  const auto file = tree.find("problem.yaml");
  const Yaml yaml = file ? Yaml::load(file->path) : Yaml::parse("", "problem.yaml");
  found.attempt([&] { check_identity(problem, yaml, found); });
  found.attempt([&] { check_rights(problem, yaml, found); });
  check_origin(problem, yaml, found);
  check_statements(problem, tree, yaml, found);
  for (const Error& program : package::icpc::passed_over_programs(problem)) {
    found.warnings.push_back(program);
  }
  check_filing(problem, tree, found);
  check_resolution(problem, yaml, found);
  if (problem.schema.empty() && problem.input_validators.empty() &&
      !has_unsupported_validators(problem)) {
    found.warnings.emplace_back(
        place_of(problem.folder), "nothing validates the inputs",
        "Describe them in generators/input.yaml, or put a program in input_validators/.");
  }
}

}  // namespace judge::authoring::verifying
