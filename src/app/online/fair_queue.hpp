#pragma once

/// Decides whose work is done next. Each task waits in a lane, and an earlier lane goes first.
/// Within a lane the students take turns, and no student ever has two tasks running. So however
/// much one student hands in, another waits for at most one turn of theirs.

#include <array>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>

namespace judge::app {

enum class Lane {
  /// New work, which may use every core.
  quick,
  /// Work that took long, but ran out of time on no test.
  lengthy,
  /// This lane and the next are the background, which leaves one core free for the other lanes. The
  /// two take turns, or one student's endless loops would hold up everybody's explanations.
  timeouts,
  explanation,
  rejudge
};

struct Task {
  enum class Kind { mark, trial, explain };

  Kind kind = Kind::mark;
  std::int64_t student = 0;
  /// 0 for a trial, of which a student has only one.
  std::int64_t attempt = 0;
  Lane lane = Lane::quick;
  /// How far it had got when it last stepped aside.
  std::size_t tests_done = 0;
  /// How often it has ended in a judge error.
  std::size_t failures = 0;
};

struct Turn {
  Task task;
  /// Asks an explanation to make way for a mark.
  std::stop_token stop;
};

struct QueueLength {
  std::size_t marks = 0;
  std::size_t rejudges = 0;
  std::size_t explanations = 0;
};

class FairQueue {
 public:
  explicit FairQueue(std::size_t threads) : threads_(threads) {}

  /// Ignores a task that is already waiting. While a student has work in the lane for timeouts,
  /// their new attempts go there too.
  void push(Task task);
  /// Waits for a turn. Empty once the queue has been closed.
  std::optional<Turn> take();
  /// Ends the student's turn. `rest` is what is left to do of its task.
  void finish(std::int64_t student, std::optional<Task> rest = {});
  /// Stops every task.
  void close();

  /// Whether a running task should step aside. `is_overdue` says that it has had its share of time.
  bool should_yield(const Task& task, bool is_overdue) const;
  bool is_running(Task::Kind kind, std::int64_t attempt) const;
  /// Counts the tasks that are waiting or running.
  QueueLength length() const;

 private:
  struct Line {
    std::int64_t student = 0;
    std::deque<Task> tasks;
  };
  struct Running {
    Task task;
    std::stop_source stop;
  };

  void add(Task task);
  bool has_timeouts(std::int64_t student) const;
  /// The task that would start next if the turn of the student `without` were over. With 0, every
  /// running turn stays.
  const Task* next(std::int64_t without = 0) const;
  std::optional<Turn> start_next();
  void make_way_for_marks();

  const std::size_t threads_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  bool is_closed_ = false;
  std::array<std::list<Line>, 5> lanes_;
  bool explains_next_ = false;
  /// By the student.
  std::map<std::int64_t, Running> running_;
};

}  // namespace judge::app
