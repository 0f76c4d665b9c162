#include "authoring/draft/programs.hpp"

#include <fmt/core.h>

#include "authoring/generate/sources.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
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

DraftPrograms::DraftPrograms(Engine& engine, const Problem& problem,
                             const std::vector<const Test*>& tests, std::vector<std::string>& notes,
                             const OnProgress& progress)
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
  const auto can_ask = [&](const char* who, const std::function<void()>& check) {
    try {
      check();
      return true;
    } catch (const Error& failure) {
      notes.push_back(fmt::format("The draft was not tried on {}, since {}", who,
                                  engine::judge_error_line(failure)));
      return false;
    }
  };
  const Test* valid = tests.front();
  has_validators_ = !problem.input_validators.empty() &&
                    can_ask("the validators", [&] { valid = &check_own_tests(tests); });
  has_reference_ = problem.reference() != nullptr && can_ask("the reference", [&] {
                     const std::string objection = objection_of_reference(
                         *engine.test_data.read(problem, valid->input).text, *valid);
                     if (!objection.empty())
                       throw Error(fmt::format("even test {} fails: {}", valid->name, objection));
                   });
}

const Test& DraftPrograms::check_own_tests(const std::vector<const Test*>& tests) {
  std::vector<std::string> objections(tests.size());
  engine_.workers.for_each(tests.size(), [&](size_t index) {
    const auto input = engine_.test_data.read(problem_, tests[index]->input).text;
    objections[index] = validate_input(engine_, problem_, *input, *tests[index]);
  });
  for (size_t index = 0; index < tests.size(); ++index) {
    if (!objections[index].empty()) invalid_tests_.emplace_back(tests[index], objections[index]);
  }
  if (2 * invalid_tests_.size() > tests.size()) {
    throw Error(fmt::format("they refuse {} of the package's own {}.", invalid_tests_.size(),
                            count_of(tests.size(), "input")));
  }
  return *tests[static_cast<size_t>(std::ranges::find(objections, "") - objections.begin())];
}

const Test* DraftPrograms::admit(const std::string& input, std::string& objection) {
  const Digest digest = sha256(input);
  std::unique_lock lock(mutex_);
  if (const auto known = admissions_.find(digest); known != admissions_.end()) {
    objection = known->second.second;
    return known->second.first;
  }
  lock.unlock();
  const auto accepts = [&](const Test* settings) {
    std::string said = validate_input(engine_, problem_, input, *settings);
    if (objection.empty() || said.empty()) objection = std::move(said);
    return objection.empty();
  };
  const auto found = std::ranges::find_if(settings_, accepts);
  const Test* settings = found == settings_.end() ? nullptr : *found;
  lock.lock();
  admissions_[digest] = {settings, objection};
  return settings;
}

std::string DraftPrograms::objection_of_reference(const std::string& input, const Test& settings) {
  const Program& reference = engine_.builder.package_program(problem_, reference_of(problem_));
  const TestResult result = make_answer(engine_, problem_, reference, {settings, input}).result;
  if (result.verdict == Verdict::ac) return {};
  if (result.verdict == Verdict::tle) ++timeouts_;
  return fmt::format("{} gets {}: {}", reference_of(problem_).name,
                     to_string(result.verdict.value_or(Verdict::je)), result.message);
}

std::vector<std::string> DraftPrograms::ask(const Objection& objection, size_t inputs,
                                            size_t most_timeouts) {
  // In batches of set sizes, so that where it stops does not depend on the number of jobs.
  constexpr size_t usual_batch = 8;
  const size_t last_timeout = timeouts_ + most_timeouts;
  std::vector<std::string> objections;
  while (objections.size() < inputs && timeouts_ < last_timeout) {
    const size_t first = objections.size();
    const size_t batch = timeouts_ == 0 ? usual_batch : last_timeout - timeouts_;
    objections.resize(std::min(first + batch, inputs));
    engine_.workers.for_each(objections.size() - first, [&](size_t place) {
      try {
        objections[first + place] = objection(first + place);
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
  const auto rulings = [this](const std::vector<std::string>& inputs) {
    const auto objection_to = [&](size_t index) {
      if (!has_validators_) return objection_of_reference(inputs[index], *settings_.front());
      std::string objection;
      admit(inputs[index], objection);
      return objection;
    };
    return transformed(ask(objection_to, inputs.size(), timeouts_to_spare()),
                       [](const std::string& objection) { return objection.empty(); });
  };
  return {rulings, has_validators_};
}

void DraftPrograms::try_inputs(const std::vector<std::string>& inputs, SchemaDraft& draft) {
  if (timeouts_to_spare() == 0) {
    draft.notes.push_back(
        fmt::format("The reference timed out {} times, so the search for a better draft was ended.",
                    timeouts_.load()));
  }
  std::vector<const Test*> settings(inputs.size(), has_validators_ ? nullptr : settings_.front());
  if (has_validators_) {
    const auto of_validators = [&](size_t index) {
      std::string objection;
      settings[index] = admit(inputs[index], objection);
      return objection;
    };
    draft.validators = summary_of(inputs, ask(of_validators, inputs.size(), timeouts_for_a_trial));
    if (draft.validators->refused > 0 && settings_.size() > 1) {
      draft.notes.emplace_back(
          "The validators get different arguments for different groups of tests. An input that "
          "the statement allows is refused too if it fits no single group.");
    }
  }
  if (!has_reference_) return;
  std::vector<std::string> valid;
  for (size_t index = 0; index < inputs.size(); ++index) {
    if (settings[index] != nullptr) valid.push_back(inputs[index]);
  }
  std::erase(settings, nullptr);
  const auto of_reference = [&](size_t index) {
    return objection_of_reference(valid[index], *settings[index]);
  };
  draft.reference = summary_of(valid, ask(of_reference, valid.size(), timeouts_for_a_trial));
}

}  // namespace judge::authoring
