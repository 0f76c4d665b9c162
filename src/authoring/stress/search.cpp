#include "authoring/stress/search.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "base/strings.hpp"

namespace judge::authoring {
namespace {

constexpr size_t usual_fresh_runs = 1000;
constexpr size_t places_per_worker = 256;
/// The search gives up after so many fresh inputs in a row that are repeats or not valid.
constexpr size_t most_futile_draws = 1000;
constexpr size_t most_futile_generator_runs = 100;

/// The workers try a stretch of the series in parallel, and their findings are then counted in
/// order. So the result is what a single worker would have found.
class FailureSearch {
 public:
  explicit FailureSearch(StressSearch& run)
      : run_(run),
        fixed_(run.series.fixed_size()),
        is_endless_(run.series.has_fresh_inputs()),
        wanted_(run.options.is_exhaustive ? fixed_
                                          : run.options.runs.value_or(fixed_ + usual_fresh_runs)) {}

  std::optional<StressFailure> search() {
    engine::Workers& workers = run_.package.engine().workers;
    const size_t& runs = run_.result.runs;
    while (runs < wanted_ && (is_endless_ || first_ < fixed_) && !has_given_up()) {
      size_t size = std::min(wanted_ - runs, places_per_worker * workers.count());
      if (!is_endless_) size = std::min(size, fixed_ - first_);
      findings_.clear();
      findings_.resize(size);
      taken_ = 0;
      end_ = size;
      workers.for_each(size, [&](size_t /*index*/) { try_next(); });
      for (Finding& finding : findings_) {
        if (has_given_up()) break;
        count(finding);
        if (finding.failure) return std::move(finding.failure);
      }
    }
    explain_shortfall();
    return {};
  }

 private:
  struct Finding {
    /// It is empty if this place of the series gave no input to try.
    std::optional<Digest> digest;
    std::string objection;
    std::optional<StressFailure> failure;
    std::exception_ptr error;
  };

  bool has_given_up() const {
    return futile_ >= (run_.package.schema() ? most_futile_draws : most_futile_generator_runs);
  }

  void try_next() {
    std::unique_lock lock(mutex_);
    const size_t turn = taken_++;
    if (turn >= end_) return;
    Finding& finding = findings_[turn];
    try {
      const StressSeries::Maker make = run_.series.next();
      lock.unlock();
      if (std::optional<StressCase> test = make()) examine(std::move(*test), turn, finding);
    } catch (const std::exception&) {
      finding.error = std::current_exception();
    }
    if (!lock.owns_lock()) lock.lock();
    if (finding.failure || finding.error) end_ = std::min(end_, turn);
  }

  static Digest identity_of(const StressCase& test) {
    Hasher hasher;
    hasher.add(test.input);
    if (const Test* own = test.settings; own != nullptr) {
      if (!own->args.empty() || !own->files.empty()) hasher.add(own->args).add(own->files.native());
    }
    // Two written tests with the same input may differ in their answers or tolerances, so both are
    // run.
    if (test.written != nullptr) hasher.add(test.origin.name);
    return hasher.finish();
  }

  /// Whether the input is still worth running: no earlier place has the same input, and none has
  /// failed.
  bool claim(const Digest& digest, size_t turn) {
    const std::lock_guard lock(mutex_);
    size_t& earliest = earliest_places_.try_emplace(digest, first_ + turn).first->second;
    earliest = std::min(earliest, first_ + turn);
    return earliest == first_ + turn && turn < end_;
  }

  void examine(StressCase test, size_t turn, Finding& finding) {
    if (!run_.package.is_within_bounds(test.input)) return;
    if (run_.options.is_barred && run_.options.is_barred(test.input)) return;
    finding.objection = test.objection;
    finding.digest = identity_of(test);
    if (!claim(*finding.digest, turn) || !finding.objection.empty()) return;
    const Test* settings = test.settings;
    if (test.written == nullptr) {
      StressPackage::Admission admission = run_.package.admit(test.input, settings);
      finding.objection = std::move(admission.objection);
      settings = admission.settings;
      if (settings == nullptr) return;
    }
    Trial trial = run_.try_case(test, *settings);
    if (trial.verdict != Verdict::ac)
      finding.failure = {std::move(test), settings, std::move(trial)};
    if (!run_.options.on_progress) return;
    const std::lock_guard lock(mutex_);
    run_.options.on_progress(StressStage::searching, std::min(++shown_, wanted_), wanted_);
  }

  void count(Finding& finding) {
    const size_t place = first_++;
    if (finding.error) std::rethrow_exception(finding.error);
    // A failure on a repeated input shows a flaky program, so it counts too.
    const bool is_new =
        finding.failure || (finding.digest && earliest_places_.at(*finding.digest) == place);
    if (is_new && finding.objection.empty()) {
      ++run_.result.runs;
      futile_ = 0;
      return;
    }
    if (place >= fixed_) ++futile_;
    if (is_new && refused_++ == 0) first_objection_ = std::move(finding.objection);
  }

  void explain_shortfall() const {
    std::vector<std::string>& notes = run_.result.notes;
    if (run_.result.runs == 0) {
      throw Error({display_path(run_.package.problem().folder)},
                  "there is no valid input to try" + (refused_ > 0 ? ": " + first_objection_ : ""),
                  "Correct the schema, the generator or the validator.");
    }
    if (refused_ > 0) {
      notes.push_back(fmt::format("Left out {} as not valid. The first: {}",
                                  count_of(refused_, "input"), first_objection_));
    }
    if (run_.options.is_exhaustive || run_.result.runs == wanted_) return;
    if (!is_endless_) {
      notes.emplace_back(
          "No generator in the recipe has {seed} among its arguments, so there are no fresh "
          "inputs.");
    } else {
      notes.push_back(
          fmt::format("Stopped early, as no new valid input would come.{}",
                      run_.package.schema() ? " If there are few, try --exhaustive." : ""));
    }
  }

  StressSearch& run_;
  const size_t fixed_;
  const bool is_endless_;
  const size_t wanted_;
  /// The first place that has not been counted.
  size_t first_ = 0;
  size_t futile_ = 0;
  size_t refused_ = 0;
  std::string first_objection_;

  std::mutex mutex_;
  std::vector<Finding> findings_;
  size_t taken_ = 0;
  /// The turn of the stretch's first known failure.
  size_t end_ = 0;
  size_t shown_ = 0;
  std::map<Digest, size_t> earliest_places_;
};

}  // namespace

Trial StressSearch::try_case(const StressCase& test, const Test& settings) const {
  engine::DataFile answer;
  if (test.written != nullptr && !settings.answer.empty()) {
    answer = package.engine().test_data.read(package.problem(), settings.answer);
  }
  return program.try_input(test.input, settings, answer.text.get());
}

std::optional<StressFailure> find_failure(StressSearch& run) { return FailureSearch(run).search(); }

}  // namespace judge::authoring
