#include "app/online/served_problem.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/cluster/origin.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/build/language_rule.hpp"
#include "engine/run/run_case.hpp"
#include "engine/score/score.hpp"
#include "export/statement/page.hpp"
#include "export/statement/statement.hpp"
#include "package/tree.hpp"
#include "package/unit_tests.hpp"

namespace judge::app {
namespace {

constexpr size_t most_starter_files = 10;

Digest stamp_of_package(const fs::path& package) {
  Hasher hasher;
  std::error_code ignored;
  const auto add = [&](const fs::directory_entry& entry) {
    if (entry.is_directory(ignored) || entry.path().filename().native().starts_with('.')) return;
    hasher.add(entry.path().native())
        .add(std::to_string(entry.last_write_time(ignored).time_since_epoch().count()));
  };
  add(fs::directory_entry(package, ignored));
  for (fs::recursive_directory_iterator next(package, ignored), end; next != end;
       next.increment(ignored))
    add(*next);
  return hasher.finish();
}

std::string basis_of(Engine& engine, const ServedProblem& served) {
  const CourseProblem& entry = served.entry;
  const Problem& problem = served.problem;
  Hasher hasher;
  hasher.add(engine::host::build_id()).add(problem_digest(engine, problem, {}));
  engine::hash_limits(problem.limits, hasher);
  hasher.add(fmt::format("{} {} {} {} {} {} {} {} {}", entry.points,
                         static_cast<int>(entry.credit.kind), entry.credit.weights,
                         entry.full_score.value_or(0), entry.ignores_prompts, entry.give_up_after,
                         entry.penalties.memory_errors.value_or(0),
                         entry.hides_secret_inputs == true, problem.files.is_lenient));
  hasher.add(entry.encoding).add(problem.files.input).add(problem.files.output);
  for (const Language& language : engine.builder.languages()) {
    hasher.add(language.id)
        .add(language.compile)
        .add(language.run)
        .add(std::to_string(language.time_factor));
  }
  return hasher.finish().hex();
}

std::vector<File> attachments_of(const Problem& problem) {
  std::vector<File> files;
  package::PackageTree tree(problem.folder);
  if (const auto folder = tree.find_folder("attachments")) {
    for (const fs::path& file : tree.check_contents(*folder))
      files.push_back({file.lexically_relative(folder->path), read_file(file)});
  }
  return files;
}

std::vector<Starter> starters_among(const std::vector<File>& attachments, const Course& course) {
  std::vector<Starter> starters;
  std::vector<File> headers;
  for (const File& file : attachments) {
    // ICPC packages attach this tool for trying an interactive program out.
    if (contains(file.name, "testing_tool")) continue;
    const File text{fs::path(file.name).filename(),
                    decode_text(file.content, course.encoding).text};
    if (language::is_header_file(file.name)) headers.push_back(text);
    const Language* language = language::language_of_file(course.languages, file.name);
    if (language == nullptr) continue;
    auto starter = std::ranges::find(starters, language->name, &Starter::language);
    if (starter == starters.end()) starter = starters.insert(starter, {language->name});
    starter->files.push_back(text);
  }
  if (starters.empty() && !headers.empty()) return {{"", headers}};
  for (Starter& starter : starters) {
    if (engine::has_headers(
            language::language_of_file(course.languages, starter.files.front().name)))
      starter.files.insert(starter.files.begin(), headers.begin(), headers.end());
  }
  std::erase_if(starters,
                [](const Starter& each) { return each.files.size() > most_starter_files; });
  return starters;
}

std::vector<Starter> blanks_for(Engine& engine, const Problem& problem) {
  std::vector<Starter> blanks;
  for (const Language& language : engine.builder.languages()) {
    if (language.extensions.empty()) continue;
    const std::string name = problem.id + language.extensions.front();
    if (language::language_of_file(engine.builder.languages(), name) != &language) continue;
    try {
      engine.builder.toolchain(language);
      if (engine::objection_to_language(engine, problem, {.language = &language, .main = name})
              .empty())
        blanks.push_back({language.name, {{name}}});
    } catch (const Error&) {
      // It is not installed.
    }
  }
  return blanks;
}

void add_files(Workspace& workspace, ServedProblem& served) {
  const Problem& problem = served.problem;
  served.downloads = attachments_of(problem);
  served.starters = starters_among(served.downloads, workspace.course());
  for (const exporting::Statement& statement : exporting::read_statements(problem)) {
    if (statement.kind == exporting::Statement::Kind::pdf)
      served.downloads.push_back({statement.file_name(), statement.text});
  }
  if (const auto& tests = problem.unit_tests) {
    engine::add_where_free(served.downloads, tests->common);
    engine::add_where_free(served.downloads, tests->sample.files);
    const auto blank = [](const std::string& name) { return File{name}; };
    if (served.starters.empty())
      served.starters = {{"", transformed(tests->expected_files, blank)}};
  }
  if (served.starters.empty()) served.blanks = blanks_for(workspace.engine(), problem);
}

}  // namespace

bool ServedProblem::has_changed() const { return stamp_of_package(entry.path) != stamp; }

OwnInput ServedProblem::own_input() const {
  if (problem.unit_tests) return OwnInput::test_file;
  if (problem.interactor) return OwnInput::replies;
  return engine::is_conversation(problem) ? OwnInput::one_pass : OwnInput::input;
}

ServedProblem serve_problem(Workspace& workspace, const CourseProblem& entry,
                            const OnStep& on_step) {
  ServedProblem served{entry};
  // Secret inputs are hidden by default, since a student who can try again could collect them.
  served.entry.hides_secret_inputs = entry.hides_secret_inputs.value_or(true);
  try {
    served.problem = workspace.open_problem(entry, on_step);
    engine::settle_points(served.problem, served.entry);
    served.statement = exporting::statement_parts(served.problem, served.problem.warnings);
    if (served.statement.has_formulas() && !exporting::has_katex()) {
      served.problem.warnings.push_back(
          fmt::format("Students see the formulas of {} as LaTeX, because KaTeX is missing. {}",
                      entry.id, exporting::katex_remedy));
    }
    add_files(workspace, served);
    served.basis = basis_of(workspace.engine(), served);
  } catch (const std::exception& failure) {
    served.fault = failure.what();
  }
  served.stamp = stamp_of_package(entry.path);
  return served;
}

const std::string& formula_script() {
  static const std::string script = exporting::formula_script();
  return script;
}

const std::string& formula_style() {
  static const std::string style = exporting::formula_style();
  return style;
}

}  // namespace judge::app
