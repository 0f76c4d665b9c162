#include "engine/store/store.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <utility>

#include "base/error.hpp"
#include "engine/store/file.hpp"

namespace judge::engine {
namespace {

constexpr std::chrono::milliseconds write_every{200};
constexpr std::chrono::seconds measure_room_every{2};
constexpr std::chrono::minutes retry_file_after{1};
constexpr int most_reopenings = 3;
constexpr Bytes most_unwritten = mib(64);
constexpr Bytes largest_value_without_file = kib(64);

}  // namespace

Store::Store(const std::optional<fs::path>& folder, std::optional<Bytes> capacity) {
  if (!folder) return;
  folder_.emplace(*folder);
  try {
    capacity_ = capacity ? *capacity : folder_->cap();
  } catch (const Error& error) {
    trouble_ = fmt::format(
        "{}: {}, so the cache's cap is {}. Set it again with: judge cache --set-cap SIZE",
        to_string(error.where()), error.message(), to_string(capacity_));
  }
  has_file_ = true;
  with_file([](StoreFile& /*opened*/) {});
  writer_ = std::jthread([this](const std::stop_token& closing) {
    std::condition_variable_any timer;
    std::unique_lock lock(memory_mutex_);
    while (!timer.wait_for(lock, closing, write_every, [&] { return closing.stop_requested(); })) {
      lock.unlock();
      flush();
      lock.lock();
    }
  });
}

Store::~Store() {
  if (!writer_.request_stop()) return;
  writer_.join();
  flush();
  if (!held_.empty()) room_measured_at_.reset();
  held_.clear();
  with_file([&](StoreFile& file) { file.shrink_to(room_for_file()); });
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
    if (!has_file_ && value.size() > largest_value_without_file.count) return;
    if (!has_file_ && unwritten_bytes_ > most_unwritten.count) {
      unwritten_.clear();
      unwritten_bytes_ = 0;
    }
    const bool is_full = unwritten_bytes_ > most_unwritten.count;
    unwritten_bytes_ += value.size() + sizeof key;
    unwritten_.insert_or_assign(key, std::move(value));
    if (!is_full) return;
  }
  flush();
}

std::optional<fs::path> Store::hold_generated(const fs::path& package) {
  const std::lock_guard lock(file_mutex_);
  std::optional<StoreFolder::Held> held =
      has_file_ ? folder_->hold_generated(package) : std::nullopt;
  if (!held) return std::nullopt;
  held_[held->folder] = std::move(held->lock);
  return held->folder;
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
    if (batch.empty()) return file.write(batch);  // It still records what has been read.
    // Room is made first, so that the file does not outgrow it even for a moment.
    const Bytes room = room_for_file();
    Bytes needed;
    std::erase_if(batch, [&](const auto& entry) {
      const Bytes more = needed + StoreFile::space_for(entry.second);
      if (more <= room) needed = more;
      return more > room;
    });
    file.shrink_to({room.count - needed.count});
    file.write(batch);
  });
}

Bytes Store::room_for_file() {
  const auto now = std::chrono::steady_clock::now();
  if (!room_measured_at_ || now - *room_measured_at_ > measure_room_every) {
    room_ = folder_->make_room(capacity_);
    room_measured_at_ = now;
  }
  return room_;
}

void Store::with_file(const std::function<void(StoreFile&)>& action) {
  const std::lock_guard lock(file_mutex_);
  if (!folder_ || (!has_file_ && std::chrono::steady_clock::now() < next_try_)) return;
  for (int reopenings = 0;;) {
    try {
      if (!file_) file_ = std::make_unique<StoreFile>(folder_->path());
      action(*file_);
      has_file_ = true;
      return;
    } catch (const std::exception& failure) {
      // A file that did not even open may have been removed just then by another judge.
      const bool may_be_replaced = !file_ || file_->was_removed();
      file_.reset();
      if (may_be_replaced && ++reopenings <= most_reopenings) continue;
      const std::string place = display_path(folder_->path());
      if (StoreFile::means_damage(failure) && !std::exchange(was_replaced_, true)) {
        StoreFile::remove(folder_->path());
        trouble_ = fmt::format("The cache in {} was damaged, and has been started afresh.", place);
        continue;
      }
      trouble_ = fmt::format(
          "The cache in {} cannot be used ({}), so this work will not be remembered. Free some "
          "space, run 'judge cache clear', or choose another place with --cache-dir.",
          place, failure.what());
      has_file_ = was_replaced_ = false;
      next_try_ = std::chrono::steady_clock::now() + retry_file_after;
      return;
    }
  }
}

}  // namespace judge::engine
