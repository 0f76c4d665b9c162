#pragma once

/// The threads that judge what the queue gives them. An attempt first gets its mark, exactly as
/// `judge grade` gives it. If it is rejected, its diagnosis and its smallest failing input follow
/// when no mark is waiting.

#include <functional>
#include <map>
#include <thread>
#include <vector>

#include "app/online/edition.hpp"
#include "app/online/fair_queue.hpp"
#include "app/online/trial.hpp"

namespace judge::app {

/// Reports trouble that does not stop the server. Any thread may call it.
using Log = std::function<void(const std::string& line)>;

/// The attempt with its full result. If another build of judge stored that, only the verdict and
/// the score are known. An attempt that has not been judged has JE, and so no score.
classroom::JudgedHandIn judged_work(const classroom::Records& records,
                                    const classroom::Attempt& attempt, classroom::HandIn hand_in);
/// Like that, but with only the verdict and the score, which is quicker.
classroom::JudgedHandIn summary_of(const classroom::Attempt& attempt, classroom::HandIn hand_in);

class Marker {
 public:
  using CurrentEdition = std::function<std::shared_ptr<const Edition>()>;

  Marker(std::shared_ptr<classroom::Records> records, CurrentEdition edition, std::size_t threads,
         Log log);
  /// Stops what is running. The records show what is left to do.
  ~Marker();

  void mark(const classroom::Attempt& attempt);
  /// Does nothing if it needs no explanation.
  void explain(const classroom::Attempt& attempt);
  /// Queues every attempt that has no outcome, a judge error, or one from before a change.
  void catch_up();
  /// Returns false if the student's last trial has not ended.
  bool start_trial(std::int64_t student, Trial trial);
  /// The student's last trial, without its program.
  std::optional<Trial> trial_of(std::int64_t student) const;
  const FairQueue& queue() const { return queue_; }

 private:
  /// These two return what is left to do.
  std::optional<Task> work_on(const Turn& turn);
  std::optional<Task> judge_attempt(Task task, const Edition& edition);
  void finish_trial(std::int64_t student, const Edition& edition);
  void store(const classroom::JudgedHandIn& work, const ServedProblem& served, bool is_explained);

  std::shared_ptr<classroom::Records> records_;
  CurrentEdition edition_;
  Log log_;
  FairQueue queue_;
  mutable std::mutex trials_mutex_;
  std::map<std::int64_t, Trial> trials_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::app
