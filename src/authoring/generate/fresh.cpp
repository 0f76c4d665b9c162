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
#include "engine/time_limit.hpp"
#include "generators/recipe/cases.hpp"

namespace judge::authoring {
namespace {

using gen::RecipeGroup;
using package::ProgramSource;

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

}  // namespace judge::authoring
