#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "engine/cancel.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Computes each key's value once, however many threads ask. Those that waited for an attempt share
/// its failure, and whoever asks later tries again. If an attempt is cancelled, a waiter takes
/// over. A memo only grows, so it belongs to one job or to one loaded problem.
template <typename Key, typename Value>
class Memo {
 public:
  /// The reference lasts as long as the memo.
  const Value& get(const Key& key, const auto& compute) {
    std::unique_lock map_lock(mutex_);
    Slot& slot = slots_[key];
    if (slot.value) return *slot.value;
    map_lock.unlock();
    const unsigned earlier_failures = slot.failures;
    const std::lock_guard slot_lock(slot.mutex);
    if (slot.value) return *slot.value;
    if (slot.failures != earlier_failures) throw own_copy(slot.failure.value());
    try {
      Value value = compute();
      map_lock.lock();
      return slot.value.emplace(std::move(value));
    } catch (const std::exception& failure) {
      slot.failure = own_copy(failure);
      ++slot.failures;
      throw;
    }
  }

 private:
  struct Slot {
    LongMutex mutex;
    std::optional<Value> value;
    std::optional<Error> failure;
    std::atomic<unsigned> failures = 0;
  };

  /// Threads share no exception, because ThreadSanitizer cannot see how the C++ library counts the
  /// references to one, or to its text.
  static Error own_copy(const std::exception& failure) {
    const auto* error = dynamic_cast<const Error*>(&failure);
    if (error == nullptr) return Error(failure.what());
    return {error->where(), error->message(), error->remedy()};
  }

  std::mutex mutex_;
  std::map<Key, Slot> slots_;
};

/// Keeps one value for each loaded problem, which the problem's copies share. After the last copy
/// is gone, the value is freed when a new problem is first asked for. Any thread may call it.
template <typename Value>
class PerLoad {
 public:
  /// The reference lasts as long as the problem.
  Value& of(const Problem& problem) {
    const std::lock_guard lock(mutex_);
    if (const auto known = values_.find(problem.load); known != values_.end()) return known->second;
    std::erase_if(values_, [](const auto& entry) { return entry.first.expired(); });
    return values_[problem.load];
  }

 private:
  std::mutex mutex_;
  std::map<std::weak_ptr<const void>, Value, std::owner_less<>> values_;
};

}  // namespace judge::engine
