#include "authoring/generate/fresh.hpp"

#include <fmt/core.h>

#include <atomic>
#include <set>

#include "authoring/generate/generator_programs.hpp"
#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"
#include "engine/check/judge_test.hpp"
#include "engine/time_limit.hpp"
#include "generators/recipe/cases.hpp"
#include "package/load.hpp"
#include "package/tree.hpp"

namespace judge::authoring {
namespace {

using gen::RecipeGroup;
using package::ProgramSource;

/// Throws unless the reference passes the test, and the checker accepts its answer as an output.
void require_right_answer(Engine& engine, const Problem& problem, const Test& test) {
  if (!fs::exists(test.answer)) package::fail_without_answer(problem, test.input);
  const ProgramSource& reference = reference_of(problem);
  const TestResult result =
      judge_test(engine, problem, engine.builder.package_program(problem, reference), test);
  if (result.verdict == Verdict::wa) {
    throw Error({display_path(test.answer)},
                fmt::format("the reference, {}, fails against this hand-written answer: {}",
                            reference.name, result.message),
                "One of the two is wrong. If it is the answer, every right program would fail. "
                "If both are right, the tests need a checker or a float_tolerance.");
  }
  if (result.verdict != Verdict::ac) {
    throw Error(
        {display_path(test.input)},
        fmt::format("the reference, {}, gets {} on this hand-written input: {}", reference.name,
                    to_string(result.verdict.value_or(Verdict::je)), result.message),
        "Correct one of the two.");
  }
  // A checker may need no answer, or one in a form of its own, with the output in a .out file.
  const std::string answer = *engine.test_data.read(problem, test.answer).text;
  const bool has_output = fs::exists(fs::path(test.answer).replace_extension(".out"));
  if (!problem.checker || engine::is_conversation(problem) || trim(answer).empty() || has_output)
    return;
  const engine::Check check = check_output(engine, problem, test, answer);
  if (check.accepted) return;
  throw Error({display_path(test.answer)},
              "the checker rejects this hand-written answer: " + check.message,
              "Correct the answer or the checker.");
}

std::string settings_path_of(const RecipeGroup& group) {
  return "data/" + group.folder + "/test_group.yaml";
}

class FreshGeneration {
 public:
  FreshGeneration(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                  FreshFiles& files)
      : engine_(engine), problem_(problem), recipe_(recipe), files_(files), cases_(recipe) {}

  void run(const OnProgress& progress) {
    const std::vector<std::string> names = cases_.names();
    for (const Test& test : plan_with_settings(problem_, recipe_, names)) plans_[test.name] = test;
    for (const RecipeGroup& group : recipe_.groups) {
      if (group.settings) files_.add(settings_path_of(group), *group.settings);
    }
    reference_of(problem_);
    build_package(engine_, problem_);
    std::atomic<size_t> done = 0;
    engine_.workers.for_each(names.size(), [&](size_t /*index*/) {
      make_next_case();
      if (progress) progress(++done, names.size());
    });
    if (failure_) std::rethrow_exception(failure_);
    files_.notes = cases_.notes();
    if (refused_.empty()) return;
    std::vector<std::string> refused;
    for (const auto& [name, objection] : refused_) refused.push_back(name);
    files_.notes.push_back(fmt::format("{} left out, since the input validators refuse {}: {} ({})",
                                       count_of(refused.size(), "edge case was", "edge cases were"),
                                       refused.size() == 1 ? "it" : "them",
                                       shorten(join(refused, ", "), 300),
                                       refused_.begin()->second));
  }

 private:
  /// Each call takes the next case, whichever index of the loop it was started for. Of several
  /// failures, that of the earliest case is kept.
  void make_next_case() {
    std::unique_lock lock(mutex_);
    if (failure_) return;
    const size_t turn = turns_++;
    try {
      std::optional<gen::Case> test = cases_.next();
      lock.unlock();
      if (test) make(*test);
    } catch (const Error&) {
      if (!lock.owns_lock()) lock.lock();
      if (failure_ && failed_turn_ < turn) return;
      failure_ = std::current_exception();
      failed_turn_ = turn;
    }
  }

  void make(gen::Case& test) {
    const gen::RecipeEntry& entry = *test.entry;
    if (entry.kind == gen::RecipeEntry::Kind::program)
      test.input = generators_.run(entry, test.args);
    std::string input = decode_data(std::move(test.input), problem_.encoding).text;
    const Test& plan = plans_.at(test.name);
    const auto fault = fault_in_input(engine_, problem_, entry.schema, plan, input, "");
    if (fault && !(fault->where().file.empty() && find_valid_draw(test, plan, input))) {
      if (test.edge && fault->where().file.empty()) {
        const std::lock_guard lock(mutex_);
        refused_[test.name] = fault->message();
        return;
      }
      if (!fault->where().file.empty()) throw Error(*fault);
      if (entry.kind == gen::RecipeEntry::Kind::random) {
        throw Error(entry.where,
                    fmt::format("the input of {} is not valid, however often it is drawn: {}",
                                test.name, fault->message()),
                    "Say the validator's rule in the schema, narrow the entry's 'bounds', or write "
                    "a generator program." +
                        shown(input));
      }
      const std::string place = to_string(fault->where());
      throw Error(entry.where,
                  fmt::format("the input of {} is not valid: {}{}{}", test.name, place,
                              place.empty() ? "" : ": ", fault->message()),
                  fault->remedy() + shown(input));
    }
    files_.add("data/" + test.name + ".ans", answer(plan, input));
    files_.add("data/" + test.name + ".in", input);
  }

  /// Draws the case again until the validators accept it, since they may know rules that the schema
  /// does not. Returns whether it has replaced the input.
  bool find_valid_draw(const gen::Case& test, const Test& plan, std::string& input) const {
    const size_t most_draws = test.edge ? 100 : 1000;
    constexpr size_t most_bytes = 50'000'000;
    std::set<Digest> tried{sha256(input)};
    for (size_t turn = 1, bytes = 0; turn <= most_draws && bytes < most_bytes; ++turn) {
      std::optional<std::string> other = gen::draw_again(test, turn);
      if (!other) return false;
      bytes += other->size();
      if (!tried.insert(sha256(*other)).second ||
          !validate_input(engine_, problem_, *other, plan).empty())
        continue;
      input = std::move(*other);
      return true;
    }
    return false;
  }

  static std::string shown(const std::string& input) { return " The input:\n" + excerpt(input); }

  std::string answer(const Test& test, const std::string& input) {
    const ProgramSource& source = reference_of(problem_);
    const Program& reference = engine_.builder.package_program(problem_, source);
    engine::JudgedCase judged = make_answer(engine_, problem_, reference, {test, input});
    const TestResult& result = judged.result;
    const Location where{display_path(source.path)};
    if (result.verdict == Verdict::wa) {
      throw Error(
          where,
          fmt::format("the checker rejects the reference on {}: {}", test.name, result.message),
          "One of the two is wrong." + shown(input));
    }
    if (result.verdict != Verdict::ac) {
      throw Error(
          where,
          fmt::format("the reference gets {} on {}: {}",
                      to_string(result.verdict.value_or(Verdict::je)), test.name, result.message),
          "Correct it, or the bounds in the schema." + shown(input));
    }
    return std::move(judged.output);
  }

  Engine& engine_;
  const Problem& problem_;
  const gen::Recipe& recipe_;
  FreshFiles& files_;
  std::map<std::string, Test> plans_;
  GeneratorPrograms generators_{engine_, problem_};

  std::mutex mutex_;
  gen::CaseStream cases_;
  /// The edge cases that were left out, by name, each with a validator's objection.
  std::map<std::string, std::string> refused_;
  size_t turns_ = 0;
  size_t failed_turn_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::optional<gen::Schema> schema_of(const Problem& problem) {
  if (problem.schema.empty()) return {};
  return gen::Schema::parse(
      package::with_constants(read_typed_file(problem.schema), problem.constants),
      display_path(problem.schema), problem.constants);
}

gen::Recipe recipe_of(const Problem& problem) {
  if (problem.recipe.empty()) return {};
  return gen::Recipe::load(problem.recipe, schema_of(problem));
}

std::optional<Error> fault_in_input(Engine& engine, const Problem& problem,
                                    const std::optional<gen::Schema>& schema, const Test& test,
                                    std::string_view input, const std::string& file) {
  try {
    if (schema) schema->validate(input, file);
  } catch (const Error& fault) {
    return fault;
  }
  const std::string objection = validate_input(engine, problem, input, test);
  if (objection.empty()) return {};
  return Error({file}, objection,
               schema ? "Correct the input, the schema or the validator."
                      : "Correct the input or the validator.");
}

void build_package(Engine& engine, const Problem& problem) {
  std::vector<const ProgramSource*> sources;
  if (const package::FiledSolution* reference = problem.reference())
    sources.push_back(&reference->source);
  if (problem.checker) sources.push_back(&*problem.checker);
  for (const ProgramSource& validator : problem.input_validators) sources.push_back(&validator);
  engine.workers.for_each(sources.size(), [&](size_t index) {
    engine.builder.package_program(problem, *sources[index]);
  });
}

const ProgramSource& reference_of(const Problem& problem) {
  if (const package::FiledSolution* reference = problem.reference()) return reference->source;
  throw Error({display_path(problem.folder)}, "there is no reference to give the answers",
              "Put a right solution in submissions/accepted/.");
}

std::vector<Test> plan_with_settings(const Problem& problem, const gen::Recipe& recipe,
                                     const std::vector<std::string>& names) {
  const TempFolder outline;
  package::PackageTree tree(problem.folder);
  std::set<std::string> settings{"problem.yaml", "data/test_group.yaml"};
  for (const std::string& name : names) {
    settings.insert("data/" + name + ".yaml");
    for (fs::path above = fs::path(name).parent_path(); !above.empty();
         above = above.parent_path()) {
      settings.insert("data" / above / "test_group.yaml");
    }
  }
  for (const std::string& path : settings) {
    const auto file = tree.find(path);
    if (file) write_file(outline.path() / path, read_file(file->path, largest_typed_file));
  }
  for (const RecipeGroup& group : recipe.groups) {
    if (group.settings) write_file(outline.path() / settings_path_of(group), *group.settings);
  }
  try {
    std::vector<Test> tests =
        package::plan_tests({.folder = outline.path(), .constants = problem.constants}, names);
    engine::require_valid_flags(problem, tests);
    for (Test& test : tests) {
      test.input = problem.folder / "data" / (test.name + ".in");
      test.answer = problem.folder / "data" / (test.name + ".ans");
      if (const auto files = tree.find("data/" + test.name + ".files"); files && files->is_folder) {
        tree.check_contents(*files);
        test.files = files->path;
      }
    }
    return tests;
  } catch (const Error& error) {
    Location where = error.where();
    if (where.file.empty()) throw;
    const fs::path path =
        fs::absolute(where.file).lexically_relative(fs::canonical(outline.path()));
    where.file = display_path(problem.folder / path);
    for (const RecipeGroup& group : recipe.groups) {
      if (group.settings && path == settings_path_of(group)) where = group.where;
    }
    throw Error(where, error.message(), error.remedy());
  }
}

void FreshFiles::add(const std::string& path, std::string_view content) {
  std::string hash = sha256(content).hex();
  const std::lock_guard lock(mutex_);
  places_[path] = {spool_.append(content), Bytes{content.size()}};
  hashes_[path] = std::move(hash);
}

std::string FreshFiles::content(const std::string& path) const {
  const auto [offset, size] = places_.at(path);
  return spool_.read(offset, size);
}

size_t FreshFiles::tests() const {
  return static_cast<size_t>(
      std::ranges::count_if(hashes_, [](const auto& file) { return file.first.ends_with(".in"); }));
}

std::string hash_test_sources(const Problem& problem) {
  package::PackageTree tree(problem.folder);
  std::vector<fs::path> files = tree.check_contents(*tree.find("generators"));
  if (const package::FiledSolution* reference = problem.reference()) {
    const auto entry = tree.find(reference->source.path.lexically_relative(problem.folder));
    for (fs::path& file : tree.check_contents(*entry)) files.push_back(std::move(file));
  }
  std::string listing;
  for (const fs::path& file : files) {
    const fs::path path = file.lexically_relative(problem.folder);
    if (path == package::lock_file || contains(path, fs::path("__pycache__"))) continue;
    const bool is_typed = file == problem.schema || file == problem.recipe;
    std::string bytes = is_typed ? read_file(file, largest_typed_file) : read_file(file);
    listing +=
        fmt::format("{}  {}\n", sha256(decode_data(std::move(bytes)).text).hex(), path.native());
  }
  for (const auto& [name, value] : problem.constants)
    listing += fmt::format("{}={}\n", name, value);
  for (const auto& [language, included] : problem.included) {
    for (const File& file : included) {
      listing +=
          fmt::format("{}  include/{}/{}\n", sha256(file.content).hex(), language, file.name);
    }
  }
  if (!problem.encoding.empty()) listing += fmt::format("encoding {}\n", problem.encoding);
  return sha256(listing).hex();
}

void generate_fresh(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                    FreshFiles& files, const OnProgress& progress) {
  if (!problem.awaits_time_limit) {
    return FreshGeneration(engine, problem, recipe, files).run(progress);
  }
  // The time limit will be inferred from these very tests, so the default of one second must not
  // stop the reference.
  Problem generous = problem;
  generous.limits.time = engine::longest_measured_run;
  FreshGeneration(engine, generous, recipe, files).run(progress);
}

void validate_hand_written(Engine& engine, const Problem& problem, const gen::Recipe& recipe,
                           const std::vector<std::string>& names) {
  const std::optional<gen::Schema> own_schema = schema_of(problem);
  const std::vector<Test> tests = plan_with_settings(problem, recipe, names);
  engine.workers.for_each(tests.size(), [&](size_t index) {
    const Test& test = tests[index];
    std::optional<gen::Schema> schema = own_schema;
    for (const RecipeGroup& group : recipe.groups) {
      if (test.is_in(group.folder)) schema = group.schema;
    }
    const auto input = engine.test_data.read(problem, test.input).text;
    const auto fault =
        fault_in_input(engine, problem, schema, test, *input, display_path(test.input));
    if (fault) throw Error(*fault);
    require_right_answer(engine, problem, test);
  });
}

}  // namespace judge::authoring
