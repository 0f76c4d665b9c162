#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <optional>

namespace judge::engine {

/// Computes each key's value once, however many threads ask. A failure is remembered too.
template <typename Key, typename Value>
class Memo {
 public:
  /// The reference lasts as long as the memo.
  const Value& get(const Key& key, const auto& compute) {
    std::unique_lock map_lock(mutex_);
    Slot& slot = slots_[key];
    map_lock.unlock();
    const std::lock_guard slot_lock(slot.mutex);
    if (!slot.value && !slot.failure) {
      try {
        slot.value.emplace(compute());
      } catch (...) {
        slot.failure = std::current_exception();
      }
    }
    if (slot.failure) std::rethrow_exception(slot.failure);
    return *slot.value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
    std::exception_ptr failure;
  };

  std::mutex mutex_;
  std::map<Key, Slot> slots_;
};

}  // namespace judge::engine
