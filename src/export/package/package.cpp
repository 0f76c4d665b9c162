#include <fmt/core.h>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "export/package/parts.hpp"
#include "export/statement/markup.hpp"
#include "export/statement/page.hpp"
#include "package/load.hpp"
#include "package/shown.hpp"

namespace judge::exporting {
namespace {

void require_sayable(const Job& job) {
  const Problem& problem = job.problem;
  if (problem.files.is_used()) {
    job.refuse("have solutions read or write named files",
               "Make the problem use standard input and output.");
  }
  for (const Test& test : problem.tests) {
    const Limits own = test.limits.over(problem.limits);
    if (own.time != problem.limits.time || own.memory != problem.limits.memory) {
      job.refuse(fmt::format("give the test {} limits of its own", test.name),
                 "State one time limit and one memory limit for the problem in judge.yaml.");
    }
    if (job.is_legacy() && (!test.args.empty() || !test.files.empty())) {
      job.refuse(fmt::format("give solutions the arguments or files of {}", test.name), use_modern);
    }
  }
  if (problem.most_passes > 1 && needs_adapter(problem)) {
    job.refuse("run a testlib program in several passes",
               "Rewrite it as an ICPC output validator that writes nextpass.in.");
  }
  if (!job.is_legacy()) return;
  if (problem.most_passes > 1) job.refuse("run a solution in several passes", use_modern);
  if (problem.checker_sees_files) job.refuse("show the checker a solution's files", use_modern);
}

/// Refuses a checker whose scores would change their meaning. An ICPC checker is not told what a
/// test is worth, so its points are right only for the groups that it was written for.
void require_checker_fits(const Job& job, const CourseProblem& entry) {
  if (!job.layout.checker_scores || job.layout.keeps_grading || needs_adapter(job.problem)) return;
  if (job.problem.format == package::Format::hydro) {
    job.refuse("give points to a rejected output, as this checker's score.txt does on Hydro",
               "Remove score.txt from the checker.");
  }
  if (job.is_legacy() && job.layout.total()) {
    job.refuse("take this checker's scores", use_modern);
  }
  if (entry.credit.kind != course::Credit::Kind::by_package || job.layout.scale != 1) {
    job.refuse("take this checker's scores on another scale",
               "Remove the problem's 'credit:' from judge.yaml.");
  }
}

std::vector<Statement> add_statements(Job& job) {
  std::vector<Statement> statements = read_statements(job.problem);
  if (statements.empty()) {
    job.note("The problem has no statement, so the package's is only its title.");
    statements.push_back({.language = "en"});
  }
  const std::string folder = job.is_legacy() ? "problem_statement/" : "statement/";
  for (Statement& statement : statements) {
    if (job.is_legacy() && statement.kind == Statement::Kind::markdown) {
      statement.text = markdown_to_latex(statement, job.out.notes);
      statement.kind = Statement::Kind::latex;
    }
    if (statement.kind == Statement::Kind::latex && !contains(statement.text, "\\problemname")) {
      statement.text.insert(0, fmt::format("\\problemname{{{}}}\n\n", as_latex(job.problem.title)));
    }
    job.out.add(folder + statement.file_name(), statement.text);
    for (const File& image : statement.images) job.out.add(folder + image.name, image.content);
  }
  return statements;
}

/// Adds what both a whole package and a practice kit hold.
void add_what_judges(Job& job) {
  add_problem_yaml(job, add_statements(job));
  copy_folder(job, "attachments");
  if (job.problem.unit_tests) return add_sample_unit_tests(job);
  add_tests(job);
  add_output_validator(job);
  for (const auto& [language, files] : job.problem.included) {
    for (const File& file : files) {
      job.out.add(fmt::format("include/{}/{}", language, file.name), file.content);
    }
  }
  if (!job.problem.time_factors.empty() || !job.problem.memory_factors.empty()) {
    job.note("The limits for single languages are left out.");
  }
}

/// A student has no course, so the kit gets a judge.yaml with the course's rules on judging.
void add_course_rules(Job& job, const Course& course) {
  std::string rules = job.problem.ignores_prompts ? "prompts: ignore\n" : "";
  if (const std::optional<double> share = job.problem.penalties.memory_errors) {
    rules += fmt::format("penalties: {{memory_errors: {}}}\n", course::as_percentage(*share));
  }
  const Yaml original = course.file.empty() ? Yaml::parse("", "") : Yaml::load(course.file);
  const std::vector<Language> built_in = language::load_languages(Yaml::parse("", ""));
  YamlDraft kept;
  std::vector<std::string> left_out;
  for (const auto& [id, settings] : original["languages"].entries()) {
    const bool is_built_in = language::find_language(built_in, id.text()) != nullptr;
    for (const auto& [key, value] : settings.entries()) {
      if (is_built_in && contains(package::kit_language_keys, key.text())) {
        kept["languages"][id.text()][key.text()] = value;
      } else if (key.text() != "time_factor") {
        left_out.push_back(fmt::format("{}.{}", id.text(), key.text()));
      }
    }
  }
  if (job.problem.unit_tests && original["frameworks"]) left_out.emplace_back("frameworks");
  if (kept != YamlDraft()) rules += kept.text();
  if (!rules.empty()) job.out.add("judge.yaml", rules);
  if (!left_out.empty()) {
    job.note(fmt::format("The kit keeps the compile flags of built-in languages, but not {}.",
                         join(left_out, ", ")));
  }
}

}  // namespace

void copy_folder(Job& job, const std::string& name) {
  package::PackageTree tree(job.problem.folder);
  const auto folder = tree.find_folder(name);
  if (!folder) return;
  for (const fs::path& file : tree.check_contents(*folder)) {
    job.out.add(name / file.lexically_relative(folder->path), read_file(file));
  }
}

Export standard_package(const Problem& problem, const CourseProblem& entry, Version version,
                        const JudgeSolution& judge) {
  Job job{.problem = problem, .version = version};
  if (problem.unit_tests) {
    job.refuse("hold unit tests",
               "Use --student for a practice kit, or --gradescope for an autograder.");
  }
  require_sayable(job);
  job.layout = lay_out(problem, entry, version, checker_may_score(problem));
  require_checker_fits(job, entry);
  if (job.layout.scale != 1) {
    job.note(fmt::format("Scores are {} times the problem's, since max_score must be whole.",
                         job.layout.scale));
  }
  if (job.layout.groups.empty()) {
    job.note("The problem has no secret tests, which other judges ask for.");
  }
  add_input_validators(job);
  add_what_judges(job);
  add_solutions(job, judge);
  if (!job.is_legacy() && problem.is_icpc()) {
    for (const char* name :
         {"data/invalid_input", "data/invalid_output", "data/valid_output", "solution"}) {
      copy_folder(job, name);
    }
  }
  note_omissions(job);
  return std::move(job.out);
}

Export practice_kit(const Problem& problem, const Course& course) {
  Problem open = problem;
  std::erase_if(open.tests, [](const Test& test) { return !test.is_sample(); });
  if (open.tests.empty()) {
    throw Error(
        {display_path(problem.folder)}, "this problem has no samples to practise on",
        problem.unit_tests ? "Put some tests in unit_tests/sample/." : "Put some in data/sample/.");
  }
  for (Test& test : open.tests) test.validator_args.clear();
  Job job{.problem = open};
  require_sayable(job);
  if (!open.unit_tests) {
    job.layout = lay_out(open, {.credit = {course::Credit::Kind::all_or_nothing}}, job.version,
                         checker_may_score(open));
  }
  add_what_judges(job);
  add_course_rules(job, course);
  try {
    job.out.add("statement.html", statement_page(open, job.out.notes));
  } catch (const Error& failure) {
    job.note(fmt::format("The kit has no statement.html: {}: {}.", to_string(failure.where()),
                         failure.message()));
  }
  if (!open.included.empty()) {
    job.note(
        "The kit holds all of include/, so students can read it. Secret tests belong in "
        "unit_tests/secret/, which no kit holds.");
  }
  if (open.checker || open.interactor) {
    job.note(
        "Students can read the checker in output_validator/. See that it gives no solution away.");
  }
  if (!open.unit_tests && !std::ranges::all_of(open.tests, [&](const Test& test) {
        return package::is_shown_as_it_is(open, test);
      })) {
    job.note(
        "Students can read the samples' .in and .ans files, which the statement does not show.");
  }
  return std::move(job.out);
}

}  // namespace judge::exporting
