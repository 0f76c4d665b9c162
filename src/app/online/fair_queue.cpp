#include "app/online/fair_queue.hpp"

#include <algorithm>

namespace judge::app {
namespace {

size_t index_of(Lane lane) { return static_cast<size_t>(lane); }

bool is_background(Lane lane) { return lane == Lane::timeouts || lane == Lane::explanation; }

}  // namespace

void FairQueue::push(Task task) {
  const std::lock_guard lock(mutex_);
  if (task.lane == Lane::quick && task.kind == Task::Kind::mark && has_timeouts(task.student))
    task.lane = Lane::timeouts;
  add(task);
  make_way_for_marks();
  changed_.notify_all();
}

void FairQueue::add(Task task) {
  const auto is_same = [&](const Task& other) {
    return other.kind == task.kind && other.attempt == task.attempt;
  };
  std::list<Line>& lane = lanes_[index_of(task.lane)];
  auto line = std::ranges::find(lane, task.student, &Line::student);
  if (line == lane.end()) line = lane.insert(line, {task.student});
  if (std::ranges::any_of(line->tasks, is_same)) return;
  // The newest explanation goes first, since its attempt is the one that the student is looking at.
  line->tasks.insert(task.lane == Lane::explanation ? line->tasks.begin() : line->tasks.end(),
                     task);
}

bool FairQueue::has_timeouts(std::int64_t student) const {
  const std::list<Line>& lane = lanes_[index_of(Lane::timeouts)];
  return (running_.contains(student) && running_.at(student).task.lane == Lane::timeouts) ||
         std::ranges::count(lane, student, &Line::student) > 0;
}

const Task* FairQueue::next(std::int64_t without) const {
  size_t in_background = 0;
  for (const auto& [student, running] : running_) {
    if (student != without && is_background(running.task.lane)) ++in_background;
  }
  std::array order{Lane::quick, Lane::lengthy, Lane::timeouts, Lane::explanation, Lane::rejudge};
  if (explains_next_) std::swap(order[2], order[3]);
  for (const Lane lane : order) {
    if (is_background(lane) && in_background >= std::max<size_t>(threads_ - 1, 1)) continue;
    for (const Line& line : lanes_[index_of(lane)]) {
      if (line.student == without || !running_.contains(line.student)) return &line.tasks.front();
    }
  }
  return nullptr;
}

std::optional<Turn> FairQueue::start_next() {
  const Task* first = running_.size() < threads_ && !is_closed_ ? next() : nullptr;
  if (first == nullptr) return std::nullopt;
  const Task task = *first;
  if (is_background(task.lane)) explains_next_ = task.lane == Lane::timeouts;
  std::list<Line>& lane = lanes_[index_of(task.lane)];
  const auto line = std::ranges::find(lane, task.student, &Line::student);
  line->tasks.pop_front();
  if (line->tasks.empty()) lane.erase(line);
  Turn turn{task, running_.emplace(task.student, Running{task}).first->second.stop.get_token()};
  make_way_for_marks();
  return turn;
}

void FairQueue::make_way_for_marks() {
  const auto is_urgent = [](const Task* task) {
    return task != nullptr && task->lane < Lane::timeouts;
  };
  if (running_.size() < threads_ && is_urgent(next())) return;
  for (auto& [student, running] : running_) {
    if (running.task.kind == Task::Kind::explain && is_urgent(next(student)))
      running.stop.request_stop();
  }
}

std::optional<Turn> FairQueue::take() {
  std::unique_lock lock(mutex_);
  std::optional<Turn> turn;
  changed_.wait(lock, [&] { return (turn = start_next()) || is_closed_; });
  return turn;
}

void FairQueue::finish(std::int64_t student, std::optional<Task> rest) {
  const std::lock_guard lock(mutex_);
  running_.erase(student);
  // A student's next turn comes after those of all who have waited meanwhile.
  for (std::list<Line>& lane : lanes_) {
    const auto line = std::ranges::find(lane, student, &Line::student);
    if (line != lane.end()) lane.splice(lane.end(), lane, line);
  }
  if (rest && rest->lane == Lane::timeouts) {
    std::list<Line>& quick = lanes_[index_of(Lane::quick)];
    if (!quick.empty() && quick.back().student == student) {
      const std::deque<Task> others = std::move(quick.back().tasks);
      quick.pop_back();
      for (Task task : others) {
        if (task.kind == Task::Kind::mark) task.lane = Lane::timeouts;
        add(task);
      }
    }
  }
  if (rest) add(*rest);
  changed_.notify_all();
}

void FairQueue::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
  for (auto& [student, running] : running_) running.stop.request_stop();
  changed_.notify_all();
}

bool FairQueue::should_yield(const Task& task, bool is_overdue) const {
  const std::lock_guard lock(mutex_);
  const Task* waiting = next(task.student);
  // Quick work uses every core, so it also yields if it slows down a task that runs beside it.
  if (task.lane == Lane::quick) return is_overdue && (waiting != nullptr || running_.size() > 1);
  return waiting != nullptr &&
         (waiting->lane < task.lane ||
          (is_overdue && (waiting->lane == task.lane ||
                          (is_background(waiting->lane) && is_background(task.lane)))));
}

bool FairQueue::is_running(Task::Kind kind, std::int64_t attempt) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(running_, [&](const auto& each) {
    return each.second.task.kind == kind && each.second.task.attempt == attempt;
  });
}

QueueLength FairQueue::length() const {
  const std::lock_guard lock(mutex_);
  QueueLength length;
  const auto count = [&](const Task& task) {
    ++(task.kind == Task::Kind::explain ? length.explanations
       : task.lane == Lane::rejudge     ? length.rejudges
                                        : length.marks);
  };
  for (const auto& [student, running] : running_) count(running.task);
  for (const std::list<Line>& lane : lanes_) {
    for (const Line& line : lane) std::ranges::for_each(line.tasks, count);
  }
  return length;
}

}  // namespace judge::app
