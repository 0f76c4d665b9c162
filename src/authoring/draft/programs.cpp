#include "authoring/draft/programs.hpp"

#include <fmt/core.h>

#include "authoring/generate/fresh.hpp"
#include "base/display.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"
#include "engine/judge.hpp"

namespace judge::authoring {
namespace {

// A timeout costs a whole time limit, so a trial ends after a few. Once there have been many, each
// trial ends at its first. That still tells whether a draft passes, so the stricter drafts, which
// come later, get their turn. In the end the reference is asked about no more drafts.
constexpr size_t timeouts_for_a_trial = 3;
constexpr size_t many_timeouts = 12;
constexpr size_t most_timeouts_in_all = 48;
constexpr std::chrono::seconds limit_where_none_is_stated{5};

DraftTrial summary_of(const std::vector<std::string>& inputs,
                      const std::vector<std::string>& objections) {
  DraftTrial trial{.tried = objections.size()};
  for (size_t index = 0; index < objections.size(); ++index) {
    if (objections[index].empty() || trial.refused++ > 0) continue;
    trial.input = inputs[index];
    trial.reason = objections[index];
  }
  return trial;
}

}  // namespace

DraftPrograms::DraftPrograms(Engine& engine, const Problem& problem, const Test& valid,
                             std::vector<std::string>& notes, const OnProgress& progress)
    : engine_(engine), problem_(problem), progress_(progress) {
  if (problem_.awaits_time_limit) problem_.limits.time = limit_where_none_is_stated;
  for (size_t index = problem.tests.size(); index-- > 0;) {
    const Test& test = problem.tests[index];
    if (std::ranges::none_of(settings_, [&](const Test* other) {
          return other->validator_args == test.validator_args;
        })) {
      settings_.push_back(&test);
    }
  }
  const std::string input = *engine.test_data.read(problem, valid.input).text;
  const auto passes_own_test = [&](const char* who, const std::function<std::string()>& objection) {
    std::string reason;
    try {
      reason = objection();
      if (reason.empty()) return true;
      reason = fmt::format("even test {} fails: {}", valid.name, reason);
    } catch (const Error& failure) {
      reason = engine::judge_error_line(failure);
    }
    notes.push_back(fmt::format("The draft was not tried on {}, since {}", who, reason));
    return false;
  };
  has_validators_ = !problem.input_validators.empty() && passes_own_test("the validators", [&] {
    return validate_input(engine, problem_, input, valid);
  });
  if (!has_validators_) problem_.input_validators.clear();
  has_reference_ = problem.reference() != nullptr &&
                   passes_own_test("the reference", [&] { return objection_of_reference(input); });
}

const Test* DraftPrograms::admit(const std::string& input, std::string& objection) const {
  for (const Test* settings : settings_) {
    std::string said = validate_input(engine_, problem_, input, *settings);
    if (said.empty()) return settings;
    if (objection.empty()) objection = std::move(said);
  }
  return nullptr;
}

std::string DraftPrograms::objection_of_validators(const std::string& input) {
  std::string objection;
  return admit(input, objection) != nullptr ? "" : objection;
}

std::string DraftPrograms::objection_of_reference(const std::string& input) {
  std::string objection;
  const Test* settings = admit(input, objection);
  if (settings == nullptr) return objection;
  const Program& reference = engine_.builder.package_program(problem_, reference_of(problem_));
  const TestResult result = make_answer(engine_, problem_, reference, {*settings, input}).result;
  if (result.verdict == Verdict::ac) return {};
  if (result.verdict == Verdict::tle) ++timeouts_;
  return fmt::format("{} gets {}: {}", reference_of(problem_).name,
                     to_string(result.verdict.value_or(Verdict::je)), result.message);
}

std::vector<std::string> DraftPrograms::ask(Objection objection,
                                            const std::vector<std::string>& inputs,
                                            size_t most_timeouts) {
  // In batches of set sizes, so that where it stops does not depend on the number of jobs.
  constexpr size_t usual_batch = 8;
  const size_t last_timeout = timeouts_ + most_timeouts;
  std::vector<std::string> objections;
  while (objections.size() < inputs.size() && timeouts_ < last_timeout) {
    const size_t first = objections.size();
    const size_t batch = timeouts_ == 0 ? usual_batch : last_timeout - timeouts_;
    objections.resize(std::min(first + batch, inputs.size()));
    engine_.workers.for_each(objections.size() - first, [&](size_t place) {
      try {
        objections[first + place] = (this->*objection)(inputs[first + place]);
      } catch (const Error& failure) {
        // A checker or a validator may crash on an input that its author never expected.
        objections[first + place] = engine::judge_error_line(failure);
      }
    });
    if (progress_) progress_(runs_ += objections.size() - first, 0);
  }
  return objections;
}

size_t DraftPrograms::timeouts_to_spare() const {
  if (timeouts_ >= most_timeouts_in_all) return 0;
  return timeouts_ < many_timeouts ? timeouts_for_a_trial : 1;
}

Referee DraftPrograms::referee() {
  if (!has_validators_ && !has_reference_) return {};
  const Objection objection = has_validators_ ? &DraftPrograms::objection_of_validators
                                              : &DraftPrograms::objection_of_reference;
  const auto tally = [this, objection](const std::vector<std::string>& inputs) {
    const DraftTrial trial = summary_of(inputs, ask(objection, inputs, timeouts_to_spare()));
    return Tally{trial.tried, trial.refused};
  };
  return {tally, has_validators_};
}

void DraftPrograms::try_inputs(const std::vector<std::string>& inputs, SchemaDraft& draft) {
  if (timeouts_to_spare() == 0) {
    draft.notes.push_back(
        fmt::format("The reference timed out {} times, so the search for a better draft was ended.",
                    timeouts_.load()));
  }
  std::vector<std::string> valid = inputs;
  if (has_validators_) {
    const auto objections =
        ask(&DraftPrograms::objection_of_validators, inputs, timeouts_for_a_trial);
    draft.validators = summary_of(inputs, objections);
    valid.clear();
    for (size_t index = 0; index < inputs.size(); ++index) {
      if (objections[index].empty()) valid.push_back(inputs[index]);
    }
  }
  if (!has_reference_) return;
  draft.reference =
      summary_of(valid, ask(&DraftPrograms::objection_of_reference, valid, timeouts_for_a_trial));
}

}  // namespace judge::authoring
