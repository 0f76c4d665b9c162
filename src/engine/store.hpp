#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"

namespace judge {

class StoreFile;

/// Values by the hash of everything that decides them. Any thread, and any number of judges, may
/// use one folder at once. It only saves time: when its file is damaged or cannot be written,
/// judging goes on and trouble() says so.
class Store {
 public:
  /// Without a folder, small values are remembered until this process ends. When the store closes,
  /// it drops the least recently used values beyond `capacity`.
  Store(std::optional<fs::path> folder, Bytes capacity);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  std::optional<std::string> get(const Digest& key);
  /// Reaches the disk within a fraction of a second, together with its neighbours.
  void put(const Digest& key, std::string value);

  /// Writes what is waiting, and says what went wrong with the file, if anything did.
  std::string trouble();

 private:
  void flush();
  /// Runs the action on the file, if there is one, and survives its failure.
  void with_file(const std::function<void(StoreFile&)>& action);

  std::optional<fs::path> folder_;
  Bytes capacity_;

  /// Taken before memory_mutex_ where both are held.
  std::mutex file_mutex_;
  std::unique_ptr<StoreFile> file_;
  std::string trouble_;
  bool was_replaced_ = false;

  std::mutex memory_mutex_;
  std::map<Digest, std::string> unwritten_;
  std::uint64_t unwritten_bytes_ = 0;
  bool has_file_ = false;
  bool closing_ = false;
  std::condition_variable closing_changed_;
  std::thread writer_;
};

/// $XDG_CACHE_HOME/judge, or ~/.cache/judge. Empty if neither variable is set.
std::optional<fs::path> default_store_folder();

constexpr Bytes default_store_capacity = gib(4);

}  // namespace judge
