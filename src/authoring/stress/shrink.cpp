#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "authoring/stress/search.hpp"
#include "base/strings.hpp"
#include "generators/draw/choices.hpp"
#include "generators/schema/spacing.hpp"
#include "generators/shrink/shrink.hpp"

namespace judge::authoring {
namespace {

/// Shrinking a longer input is slow, so short random ones are first tried in its place.
constexpr size_t longest_quick_input = 2000;
constexpr size_t short_inputs_to_try = 200;
/// A failure is run again this many times, which exposes nearly every program that fails only half
/// of the time.
constexpr size_t confirmations = 8;

bool is_timeout(const Trial& trial) {
  return trial.reference_verdict.value_or(trial.verdict) == Verdict::tle;
}

class FailureShrinker {
 public:
  FailureShrinker(StressSearch& run, const StressFailure& failure)
      : run_(run), workers_(run.package.engine().workers), first_(failure) {}

  Trial shrink() {
    // The checker or the host has failed, and would only do so again.
    const bool is_fault = first_.trial.is_fault();
    gen::Shrunk shrunk{.input = first_.test.input};
    const bool is_shrunk = !is_fault && can_shrink(shrunk.input);
    if (is_shrunk) shrunk = search(shrunk.input);

    Trial trial = is_fault ? first_.trial : confirm(shrunk.input);
    Counterexample& example = trial.example;
    example.origin = first_.test.origin;
    example.original_size = first_.test.input.size();
    const StressPackage::WrittenTest* written = first_.test.written;
    example.is_from_saved_case =
        written != nullptr && written->literal != nullptr && !written->test.is_sample();
    example.shrink_runs = shrunk.runs;
    if (is_shrunk && example.input == shrunk.input) {
      example.shrinking = shrunk.is_finished ? Counterexample::Shrinking::finished
                                             : Counterexample::Shrinking::out_of_budget;
    }
    return trial;
  }

 private:
  void note(std::string text) const { run_.result.notes.push_back(std::move(text)); }

  /// Mends the input's spacing where that is all that the schema has against it.
  bool can_shrink(std::string& input) const {
    // An exhaustive search meets the simplest failure first.
    if (run_.options.is_exhaustive || time_budget() == Duration::zero()) return false;
    if (!run_.package.schema()) {
      note("The input is not shrunk: shrinking needs " + run_.package.need_for_shrinking());
      return false;
    }
    try {
      run_.package.schema()->validate(input, "");
      return true;
    } catch (const Error& error) {
      if (const auto mended = gen::respaced(*run_.package.schema(), input))
        return fails_when_tidy(*mended, input);
      note(fmt::format("The input is not shrunk, as the schema rejects its line {}: {}",
                       error.where().line, error.message()));
      return false;
    }
  }

  bool fails_when_tidy(const std::string& mended, std::string& input) const {
    if (const std::optional<Trial> trial = attempt(mended); trial && is_wanted(*trial)) {
      input = mended;
      return true;
    }
    const Error fault = gen::spacing_fault(input, mended, "");
    note(
        fmt::format("The input is not shrunk, as it does not fail in this way once its spacing is "
                    "tidy. See its line {}: {}.",
                    fault.where().line, fault.message()));
    return false;
  }

  Duration time_budget() const {
    using namespace std::chrono_literals;
    if (run_.options.shrink_time) return *run_.options.shrink_time;
    if (!is_timeout(first_.trial)) return 120s;
    return std::clamp<Duration>(20 * run_.program.time_limit, 5s, 60s);
  }

  /// Empty if the input is barred, or the validators refuse it.
  std::optional<Trial> attempt(const std::string& input) const {
    if (input == first_.test.input) return run_.try_case(first_.test, *first_.settings);
    if (run_.options.is_barred && run_.options.is_barred(input)) return {};
    const Test* settings = run_.package.admit(input, first_.test.settings).settings;
    if (settings == nullptr) return {};
    return run_.try_case({.input = input}, *settings);
  }

  /// Whether shrinking should adopt this trial. A failure of the checker or the host is adopted and
  /// shrunk like any other, so that it is not missed. Ending the search on it would make the result
  /// depend on the number of workers, since some inputs are only run ahead of their turn. A failure
  /// of the reference is not traded for the program's, as the schema may just lack a rule.
  bool is_wanted(const Trial& trial) const {
    if (trial.is_fault() && first_.trial.verdict != Verdict::je) return true;
    return trial.is_like(first_.trial) && !trial.is_marginal;
  }

  std::vector<bool> test_all(const std::vector<std::string>& inputs) {
    // Threads cannot safely write to separate elements of a vector<bool>.
    std::vector<char> fails(inputs.size());
    workers_.for_each(inputs.size(), [&](size_t index) {
      const std::optional<Trial> trial = attempt(inputs[index]);
      fails[index] = static_cast<char>(trial && is_wanted(*trial));
    });
    shown_ += inputs.size();
    if (run_.options.on_progress) run_.options.on_progress(StressStage::shrinking, shown_, 0);
    return {fails.begin(), fails.end()};
  }

  /// Replaces the input with the first short random one that fails and is `is_better`, if any.
  bool try_short_inputs(gen::Shrunk& best,
                        const std::function<bool(const std::string&)>& is_better) {
    std::set<std::string> tried;
    for (size_t index = 0; index < short_inputs_to_try && time_left() > Duration::zero();) {
      std::vector<std::string> inputs;
      for (; index < short_inputs_to_try && inputs.size() < workers_.count(); ++index) {
        std::optional<std::string> input = run_.series.random_input(index);
        if (input && input->size() <= longest_quick_input && is_better(*input) &&
            tried.insert(*input).second) {
          inputs.push_back(std::move(*input));
        }
      }
      const std::vector<bool> fails = test_all(inputs);
      for (size_t place = 0; place < inputs.size(); ++place) {
        ++best.runs;
        if (!fails[place]) continue;
        best.input = std::move(inputs[place]);
        return true;
      }
    }
    return false;
  }

  void shrink_further(gen::Shrunk& shrunk) {
    const size_t runs = shrunk.runs;
    shrunk = gen::shrink(*run_.package.schema(), shrunk.input,
                         [&](const std::vector<std::string>& inputs) { return test_all(inputs); },
                         {.batch = workers_.count(), .most_time = time_left()});
    shrunk.runs += runs;
  }

  size_t choices_in(const std::string& input) const {
    const gen::Schema& schema = *run_.package.schema();
    return gen::ranks(schema.model(), gen::read(schema, input, "").choices).size();
  }

  Duration time_left() const {
    return time_budget() -
           std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - started_at_);
  }

  gen::Shrunk search(const std::string& input) {
    gen::Shrunk shrunk{.input = input};
    if (shrunk.input.size() > longest_quick_input) {
      try_short_inputs(shrunk, [](const std::string& /*other*/) { return true; });
    }
    shrink_further(shrunk);
    // Shrinking may have stopped at a local minimum, so a shorter random input is tried as a new
    // start.
    const size_t choices = choices_in(shrunk.input);
    const auto is_shorter = [&](const std::string& other) { return choices_in(other) < choices; };
    if (shrunk.is_finished && !is_timeout(first_.trial) && try_short_inputs(shrunk, is_shorter)) {
      shrink_further(shrunk);
    }
    if (!shrunk.is_finished) {
      note(fmt::format("Shrinking ran out of its {}, so a smaller input may fail too.",
                       time_left() <= Duration::zero()
                           ? "time budget of " + to_string(time_budget())
                           : "budget of steps"));
    }
    return shrunk;
  }

  Trial confirm(const std::string& input) {
    std::vector<std::optional<Trial>> trials(is_timeout(first_.trial) ? 1 : confirmations);
    workers_.for_each(trials.size(), [&](size_t index) { trials[index] = attempt(input); });
    const auto is_failure = [&](const std::optional<Trial>& trial) {
      return trial && (trial->verdict == Verdict::je || trial->is_like(first_.trial));
    };
    const auto failures = static_cast<size_t>(std::ranges::count_if(trials, is_failure));
    Trial trial = failures == 0 ? first_.trial : **std::ranges::find_if(trials, is_failure);
    if (failures == trials.size()) return trial;
    trial.example.is_flaky = true;
    note(fmt::format("The {} is flaky: run again, it failed in this way {} of {}. {}",
                     trial.verdict == Verdict::je ? "reference" : "program", failures,
                     count_of(trials.size(), "time"),
                     is_timeout(trial)
                         ? "Its time may be close to the limit."
                         : "Look for uninitialised memory, random numbers or the clock."));
    return trial;
  }

  StressSearch& run_;
  engine::Workers& workers_;
  const StressFailure& first_;
  std::chrono::steady_clock::time_point started_at_ = std::chrono::steady_clock::now();
  size_t shown_ = 0;
};

}  // namespace

Trial shrink_failure(StressSearch& run, const StressFailure& failure) {
  return FailureShrinker(run, failure).shrink();
}

}  // namespace judge::authoring
