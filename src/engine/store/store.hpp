#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "base/wire.hpp"
#include "engine/store/folder.hpp"

namespace judge::engine {

class StoreFile;

/// Keeps values under the hash of everything that decides them. Any thread, and any number of
/// judges, may use one folder at once. The store only saves time, so if its file is damaged or
/// cannot be written, judging goes on and trouble() reports it.
class Store {
 public:
  /// Without a folder, small values are kept in memory, which is emptied when it is full. With a
  /// folder, the least recently used values are dropped to stay within `capacity`, which defaults
  /// to the folder's own cap.
  explicit Store(const std::optional<fs::path>& folder, std::optional<Bytes> capacity = {});
  ~Store();

  std::optional<std::string> get(const Digest& key);
  /// The value reaches the disk within a fraction of a second, in one batch with other recent ones.
  void put(const Digest& key, std::string value);

  /// The stored value, or else what `make` returns, which is then stored.
  template <typename Make>
  auto remembered(const Digest& key, const Make& make) -> decltype(make()) {
    if (const auto stored = get(key)) return wire::decode<decltype(make())>(*stored);
    auto value = make();
    put(key, wire::encode(value));
    return value;
  }

  /// A folder for the generated tests of a package that cannot be written to. No judge prunes it
  /// while this store is open. Empty if there is no room for one.
  std::optional<fs::path> hold_generated(const fs::path& package);

  /// Writes what is waiting, and says what went wrong with the file, if anything did.
  std::string trouble();

 private:
  void flush();
  /// What the generated tests leave of the capacity.
  Bytes room_for_file();
  /// Runs the action on the file, if there is one, and survives its failure.
  void with_file(const std::function<void(StoreFile&)>& action);

  std::optional<StoreFolder> folder_;
  Bytes capacity_ = default_store_capacity;
  std::atomic<bool> has_file_ = false;

  /// Taken before memory_mutex_ where both are held.
  std::mutex file_mutex_;
  std::unique_ptr<StoreFile> file_;
  std::string trouble_;
  bool was_replaced_ = false;
  /// After the file has failed, it is not tried again before this time.
  std::chrono::steady_clock::time_point next_try_;
  std::map<fs::path, Fd> held_;
  Bytes room_;
  std::optional<std::chrono::steady_clock::time_point> room_measured_at_;

  std::mutex memory_mutex_;
  std::map<Digest, std::string> unwritten_;
  std::uint64_t unwritten_bytes_ = 0;
  std::jthread writer_;
};

}  // namespace judge::engine
