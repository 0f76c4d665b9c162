#include "app/online/marker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "classroom/class_stress.hpp"
#include "classroom/marks/judged_wire.hpp"
#include "classroom/records/served_class.hpp"
#include "engine/judge.hpp"

namespace judge::app {
namespace {

using namespace std::chrono_literals;
using classroom::Attempt;
using classroom::JudgedHandIn;

/// After this long, a task lets others in its lane go first. It loses little by that, since the
/// tests that it has run are in the store.
constexpr Duration longest_turn = 3s;
constexpr size_t most_retries = 2;
constexpr Duration longest_shrinking = 10s;
constexpr Duration pause_after_trouble = 2s;

bool needs_explaining(Verdict verdict) {
  return verdict != Verdict::ac && verdict != Verdict::ce && verdict != Verdict::je;
}

/// Makes a task step aside between two tests, and notes in it how it is to go on.
class Yielding {
 public:
  Yielding(Task task, const FairQueue& queue) : task_(task), queue_(queue) {}

  void apply_to(engine::JudgeOptions& options) {
    if (task_.lane != Lane::timeouts)
      options.should_postpone = [this] { return has_timed_out_ = true; };
    options.on_progress = [this](size_t more) {
      // Each turn must get further than the last, or the task might never end.
      if ((done_ += more) > task_.tests_done &&
          queue_.should_yield(task_, std::chrono::steady_clock::now() - start_ > longest_turn)) {
        throw engine::Postponed();
      }
    };
  }

  Task rest() const {
    Task rest = task_;
    rest.tests_done = std::max<size_t>(done_, task_.tests_done);
    if (rest.lane == Lane::quick) rest.lane = Lane::lengthy;
    if (has_timed_out_) rest.lane = Lane::timeouts;
    return rest;
  }

 private:
  const Task task_;
  const FairQueue& queue_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<size_t> done_ = 0;
  std::atomic<bool> has_timed_out_ = false;
};

}  // namespace

JudgedHandIn summary_of(const Attempt& attempt, classroom::HandIn hand_in) {
  const classroom::Outcome outcome = attempt.outcome.value_or(classroom::Outcome{});
  return {{.problem = attempt.problem, .verdict = outcome.verdict, .score = outcome.score},
          std::move(hand_in)};
}

JudgedHandIn judged_work(const classroom::Records& records, const Attempt& attempt,
                         classroom::HandIn hand_in) {
  const std::optional<std::string> details =
      attempt.outcome ? records.details(attempt.number) : std::nullopt;
  if (!details) return summary_of(attempt, std::move(hand_in));
  JudgedHandIn work{.hand_in = std::move(hand_in)};
  wire::Reader reader(*details);
  classroom::transfer_judged(work, reader);
  return work;
}

Marker::Marker(std::shared_ptr<classroom::Records> records, CurrentEdition edition,
               std::size_t threads, Log log)
    : records_(std::move(records)),
      edition_(std::move(edition)),
      log_(std::move(log)),
      queue_(threads) {
  while (threads_.size() < threads) {
    threads_.emplace_back([this] {
      while (const std::optional<Turn> turn = queue_.take())
        queue_.finish(turn->task.student, work_on(*turn));
    });
  }
}

Marker::~Marker() { queue_.close(); }

void Marker::mark(const Attempt& attempt) {
  queue_.push({Task::Kind::mark, attempt.account, attempt.number,
               attempt.outcome ? Lane::rejudge : Lane::quick});
}

void Marker::explain(const Attempt& attempt) {
  if (attempt.outcome && !attempt.outcome->is_explained &&
      !queue_.is_running(Task::Kind::explain, attempt.number))
    queue_.push({Task::Kind::explain, attempt.account, attempt.number, Lane::explanation});
}

void Marker::catch_up() {
  const std::shared_ptr<const Edition> edition = edition_();
  std::vector<Attempt> attempts = records_->attempts();
  // The latest attempts are the ones that people look at.
  std::ranges::reverse(attempts);
  for (const Attempt& attempt : attempts) {
    if (!attempt.outcome || attempt.outcome->verdict == Verdict::je ||
        edition->is_outdated(attempt))
      mark(attempt);
  }
}

bool Marker::start_trial(std::int64_t student, Trial trial) {
  const std::lock_guard lock(trials_mutex_);
  if (trials_.contains(student) && !trials_.at(student).result) return false;
  trials_[student] = std::move(trial);
  queue_.push({Task::Kind::trial, student});
  return true;
}

std::optional<Trial> Marker::trial_of(std::int64_t student) const {
  const std::lock_guard lock(trials_mutex_);
  if (!trials_.contains(student)) return std::nullopt;
  const Trial& trial = trials_.at(student);
  return Trial{.problem = trial.problem, .name = trial.name, .result = trial.result};
}

std::optional<Task> Marker::work_on(const Turn& turn) {
  const Task& task = turn.task;
  const std::shared_ptr<const Edition> edition = edition_();
  const engine::StopScope scope(turn.stop);
  std::optional<engine::Workers::Unaided> on_one_core;
  if (task.lane != Lane::quick) on_one_core.emplace(edition->workspace->engine().workers);
  try {
    if (task.kind != Task::Kind::trial) return judge_attempt(task, *edition);
    finish_trial(task.student, *edition);
    return std::nullopt;
  } catch (const engine::Cancelled&) {
    return task;
  } catch (const std::exception& failure) {
    // Only the records can fail here, as on a full disk.
    log_(fmt::format("submission {} will be judged again: {}", task.attempt, failure.what()));
    std::this_thread::sleep_for(pause_after_trouble);
    return task;
  }
}

std::optional<Task> Marker::judge_attempt(Task task, const Edition& edition) {
  const Attempt attempt = records_->attempt(task.attempt).value();
  const Account owner = records_->account(attempt.account).value();
  const std::optional<Slot> slot = edition.slot_of(attempt);
  const bool explains = task.kind == Task::Kind::explain;
  if (!edition.problems.contains(attempt.problem) ||
      (explains && attempt.outcome.value().is_explained))
    return std::nullopt;
  const ServedProblem& served = *edition.problems.at(attempt.problem);
  JudgedHandIn work{.hand_in = classroom::hand_in_of(attempt, owner, records_)};
  if (!served.fault.empty()) {
    work.result = {.problem = attempt.problem,
                   .message = engine::judge_error_line(Error(served.fault))};
    if (!attempt.outcome) store(work, served, true);
    return std::nullopt;
  }
  Engine& engine = edition.workspace->engine();
  const std::optional<size_t> place = edition.place_of(owner);
  engine::JudgeOptions options{
      // With `feedback: samples`, a skipped open test would reveal that a secret test before it
      // failed. So tests are skipped only if all the open ones come first.
      .skip = std::ranges::is_partitioned(served.problem.tests, &Test::full_feedback)
                  ? engine::Skip::what_cannot_change_the_score
                  : engine::Skip::nothing,
      .diagnoses = explains,
      .may_give_up = !slot || !place || !slot->offer->rules.is_judged_in_full(*place, slot->place)};
  Yielding yielding(task, queue_);
  if (!explains) yielding.apply_to(options);
  try {
    work.set_result(
        engine::read_and_judge(engine, served.problem, served.entry, work.hand_in.read, options));
  } catch (const engine::Postponed&) {
    return yielding.rest();
  }
  if (explains &&
      (work.result.verdict != attempt.outcome.value().verdict ||
       work.result.score != attempt.outcome.value().score) &&
      !edition.is_outdated(attempt)) {
    // Explaining must not change a mark. The stored result is kept, even if the store has lost the
    // tests' results and they came out differently this time.
    work = judged_work(*records_, attempt, work.hand_in);
  }
  const bool is_all = !needs_explaining(work.result.verdict);
  store(work, served, is_all);
  // A judge error is retried, since its cause may pass, as when the machine was too busy.
  if (work.result.verdict == Verdict::je && task.failures < most_retries)
    return Task{Task::Kind::mark, task.student, task.attempt, Lane::rejudge, 0, task.failures + 1};
  if (is_all || (!explains && attempt.outcome)) return std::nullopt;
  if (!explains) return Task{Task::Kind::explain, task.student, task.attempt, Lane::explanation};
  try {
    classroom::stress_hand_in(engine, served.problem, served.entry,
                              {.diagnoses = true, .shrink_time = longest_shrinking}, work);
  } catch (const std::exception&) {
    // The problem cannot be stress-tested, so the diagnosis is all that the student gets.
  }
  store(work, served, true);
  return std::nullopt;
}

void Marker::finish_trial(std::int64_t student, const Edition& edition) {
  std::unique_lock lock(trials_mutex_);
  const Trial trial = trials_.at(student);
  lock.unlock();
  TrialResult result;
  try {
    result = run_trial(edition.workspace->engine(), *edition.problems.at(trial.problem), trial);
  } catch (const std::exception& failure) {
    log_(fmt::format("a program for {} could not be run: {}", trial.problem, failure.what()));
  }
  lock.lock();
  trials_[student] = {.problem = trial.problem, .name = trial.name, .result = std::move(result)};
}

void Marker::store(const JudgedHandIn& work, const ServedProblem& served, bool is_explained) {
  wire::Writer details;
  classroom::transfer_judged(work, details);
  records_->save_outcome(work.hand_in.receipt,
                         {work.result.verdict, classroom::open_verdict_of(work.whole_result()),
                          work.result.score, served.basis, is_explained},
                         details.take());
}

}  // namespace judge::app
