#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace judge::engine {

/// A fixed number of threads, the caller's among them, that share loops.
class Workers {
 public:
  explicit Workers(std::size_t count);

  std::size_t count() const { return threads_.size() + 1; }

  /// Calls body(0) ... body(size - 1), starting them in order, and returns when all have ended.
  /// Loops may nest: a free thread prefers the outermost, so a class is shared out by submission
  /// and the last submissions by test. After an exception no more calls start, and the one from the
  /// lowest index is thrown again. The calls share the caller's StopScope.
  void for_each(std::size_t size, const std::function<void(std::size_t)>& body);

  /// While an Unaided lives, its thread runs its loops without help from the others. This keeps
  /// slow work on one core, and leaves the other cores to quick work.
  class Unaided {
   public:
    explicit Unaided(const Workers& workers) { unaided = &workers; }
    Unaided(const Unaided&) = delete;
    Unaided& operator=(const Unaided&) = delete;
    ~Unaided() { unaided = nullptr; }
  };

 private:
  struct Loop;

  /// The oldest loop with calls left to start: `root` or one inside it, or any if `root` is null.
  Loop* find_work(const Loop* root) const;
  void run_one(Loop& loop, std::unique_lock<std::mutex>& lock);

  static thread_local const Loop* current_loop;
  static inline thread_local const Workers* unaided = nullptr;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<Loop*> loops_;
  std::vector<std::jthread> threads_;
};

}  // namespace judge::engine
