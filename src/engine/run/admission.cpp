#include "engine/run/admission.hpp"

namespace judge::engine {

Admission::Share::Share(Admission& admission, Bytes memory, bool alone, bool only_sleeps)
    : admission_(admission), memory_(memory), only_sleeps_(only_sleeps) {
  if (alone) solitude_ = std::unique_lock(admission.solitude_);
  const std::set<std::uint64_t>& running = admission.running_;
  std::unique_lock lock(admission.mutex_);
  if (alone) {
    admission.changed_.wait_until(lock, StopScope::current(), admission.next_solitude_,
                                  [&] { return running.empty() && admission.queue_.empty(); });
  }
  for (Duration hold = admission.first_hold_; !take_turn(lock, hold); hold *= 2) {
    admission.changed_.wait(lock, StopScope::current(),
                            [&] { return running.empty() || *running.begin() > ticket_; });
  }
  admission.running_.insert(ticket_);
  admission.memory_taken_.count += memory.count;
  if (only_sleeps) ++admission.sleeping_;
  admission.is_one_alone_ = alone;
  started_ = Clock::now();
}

bool Admission::Share::take_turn(std::unique_lock<std::mutex>& lock, Duration hold) {
  Admission& all = admission_;
  const auto is_first = [&] { return *all.queue_.begin() == ticket_; };
  const auto has_room = [&] {
    return all.running_.empty() ||
           (!solitude_ && !all.is_one_alone_ &&
            (only_sleeps_ || all.running_.size() - all.sleeping_ < all.jobs_) &&
            all.memory_taken_ + memory_ <= all.memory_);
  };
  const std::stop_token stop = StopScope::current();
  all.queue_.insert(ticket_ = ++all.last_ticket_);
  all.changed_.wait(lock, stop, is_first);
  const bool may_start = solitude_ ? all.changed_.wait_for(lock, stop, hold, has_room)
                                   : all.changed_.wait(lock, stop, has_room);
  all.queue_.erase(ticket_);
  all.changed_.notify_all();
  throw_if_cancelled();
  return may_start;
}

Admission::Share::~Share() {
  const std::lock_guard lock(admission_.mutex_);
  admission_.running_.erase(ticket_);
  admission_.memory_taken_.count -= memory_.count;
  if (only_sleeps_) --admission_.sleeping_;
  admission_.is_one_alone_ = false;
  if (solitude_) admission_.next_solitude_ = Clock::now() + (Clock::now() - started_);
  admission_.changed_.notify_all();
}

std::size_t Admission::waiting() {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

}  // namespace judge::engine
