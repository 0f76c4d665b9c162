#include "engine/workers.hpp"

#include <exception>
#include <utility>

#include "engine/cancel.hpp"

namespace judge::engine {

struct Workers::Loop {
  const std::function<void(std::size_t)>& body;
  std::size_t size;
  const Loop* parent;
  std::stop_token stop = StopScope::current();
  std::size_t next = 0;
  std::size_t running = 0;
  std::exception_ptr failure;
  std::size_t failed_at = 0;

  bool is_done() const { return next >= size && running == 0; }
};

thread_local const Workers::Loop* Workers::current_loop = nullptr;

Workers::Workers(std::size_t count) {
  while (threads_.size() + 1 < count) {
    threads_.emplace_back([this](const std::stop_token& closing) {
      std::unique_lock lock(mutex_);
      while (changed_.wait(lock, closing, [&] { return find_work(nullptr) != nullptr; })) {
        run_one(*find_work(nullptr), lock);
      }
    });
  }
}

void Workers::for_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  if (unaided == this) {
    for (std::size_t index = 0; index < size; ++index) {
      throw_if_cancelled();
      body(index);
    }
    return;
  }
  Loop loop{.body = body, .size = size, .parent = current_loop};
  std::unique_lock lock(mutex_);
  loops_.push_back(&loop);
  if (size > 1) changed_.notify_all();
  while (!loop.is_done()) {
    // Work from outside this loop might need a lock that our caller holds.
    if (Loop* work = find_work(&loop)) {
      run_one(*work, lock);
    } else {
      changed_.wait(lock);
    }
  }
  std::erase(loops_, &loop);
  if (loop.failure) std::rethrow_exception(loop.failure);
}

Workers::Loop* Workers::find_work(const Loop* root) const {
  for (Loop* loop : loops_) {
    if (loop->next >= loop->size) continue;
    const Loop* outer = loop;
    while (outer != root && outer != nullptr) outer = outer->parent;
    if (outer == root) return loop;
  }
  return nullptr;
}

void Workers::run_one(Loop& loop, std::unique_lock<std::mutex>& lock) {
  const std::size_t index = loop.next++;
  ++loop.running;
  lock.unlock();
  const Loop* const outer = std::exchange(current_loop, &loop);
  std::exception_ptr failure;
  try {
    const StopScope scope(loop.stop);
    throw_if_cancelled();
    loop.body(index);
  } catch (...) {
    failure = std::current_exception();
  }
  current_loop = outer;
  lock.lock();
  if (failure && (!loop.failure || index < loop.failed_at)) {
    loop.failure = failure;
    loop.failed_at = index;
    loop.next = loop.size;
  }
  --loop.running;
  if (loop.is_done()) changed_.notify_all();
}

}  // namespace judge::engine
