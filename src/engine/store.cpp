#include "engine/store.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "engine/store_file.hpp"

namespace judge {
namespace {

constexpr std::chrono::milliseconds write_every{200};
constexpr Bytes most_unwritten = mib(64);
constexpr Bytes largest_value_without_file = kib(64);

}  // namespace

Store::Store(std::optional<fs::path> folder, Bytes capacity)
    : folder_(std::move(folder)), capacity_(capacity) {
  if (!folder_) return;
  has_file_ = true;
  with_file([](StoreFile& /*opened*/) {});
  writer_ = std::thread([this] {
    std::unique_lock lock(memory_mutex_);
    while (!closing_changed_.wait_for(lock, write_every, [this] { return closing_; })) {
      lock.unlock();
      flush();
      lock.lock();
    }
  });
}

Store::~Store() {
  if (!writer_.joinable()) return;
  {
    const std::lock_guard lock(memory_mutex_);
    closing_ = true;
  }
  closing_changed_.notify_all();
  writer_.join();
  flush();
  with_file([&](StoreFile& file) { file.shrink_to(capacity_); });
}

std::optional<std::string> Store::get(const Digest& key) {
  {
    const std::lock_guard lock(memory_mutex_);
    if (const auto found = unwritten_.find(key); found != unwritten_.end()) return found->second;
  }
  std::optional<std::string> value;
  with_file([&](StoreFile& file) { value = file.read(key); });
  return value;
}

void Store::put(const Digest& key, std::string value) {
  {
    const std::lock_guard lock(memory_mutex_);
    const bool is_full = unwritten_bytes_ > most_unwritten.count;
    if (!has_file_ && (is_full || value.size() > largest_value_without_file.count)) return;
    unwritten_bytes_ += value.size() + sizeof key;
    unwritten_.insert_or_assign(key, std::move(value));
    if (!is_full) return;
  }
  flush();
}

std::string Store::trouble() {
  flush();
  const std::lock_guard lock(file_mutex_);
  return trouble_;
}

void Store::flush() {
  std::map<Digest, std::string> batch;
  with_file([&](StoreFile& file) {
    if (batch.empty()) {
      const std::lock_guard lock(memory_mutex_);
      batch.swap(unwritten_);
      unwritten_bytes_ = 0;
    }
    file.write(batch);
  });
}

void Store::with_file(const std::function<void(StoreFile&)>& action) {
  const std::lock_guard lock(file_mutex_);
  while (folder_) {
    try {
      if (!file_) file_ = std::make_unique<StoreFile>(*folder_);
      action(*file_);
      return;
    } catch (const std::exception& failure) {
      file_.reset();
      const std::string place = display_path(*folder_);
      if (StoreFile::means_damage(failure) && !std::exchange(was_replaced_, true)) {
        StoreFile::remove(*folder_);
        trouble_ = fmt::format("The cache in {} was damaged, and has been started afresh.", place);
        continue;
      }
      trouble_ = fmt::format(
          "The cache in {} cannot be used ({}), so this work will not be remembered. Free some "
          "space, or choose another place with --cache-dir.",
          place, failure.what());
      folder_.reset();
      const std::lock_guard memory_lock(memory_mutex_);
      has_file_ = false;
    }
  }
}

std::optional<fs::path> default_store_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "judge";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path(home) / ".cache/judge";
  return std::nullopt;
}

}  // namespace judge
