#include "engine/test_data.hpp"

#include "base/encoding.hpp"
#include "package/problem.hpp"

namespace judge {
namespace {

constexpr Bytes test_data_budget = mib(128);

}  // namespace

DataFile TestData::describe(const fs::path& path) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = files_.find(path.native()); known != files_.end()) return known->second;
  }
  return read(path);
}

DataFile TestData::read(const fs::path& path) {
  std::unique_lock lock(mutex_);
  if (const auto known = files_.find(path.native()); known != files_.end() && known->second.text) {
    return known->second;
  }
  lock.unlock();
  Decoded decoded = decode_data(path == no_test_data ? "" : read_file(path));
  decoded.text.shrink_to_fit();
  DataFile file{.digest = sha256(decoded.text), .repairs = std::move(decoded.repairs)};
  file.text = std::make_shared<const std::string>(std::move(decoded.text));

  lock.lock();
  DataFile& kept = files_[path.native()];
  if (kept.text) return kept;  // Another thread read it meanwhile.
  kept = file;
  if (held_.count + file.text->size() <= test_data_budget.count) {
    held_.count += file.text->size();
  } else {
    kept.text = nullptr;
  }
  return file;
}

}  // namespace judge
