#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "engine/memo.hpp"
#include "engine/store/store.hpp"

namespace judge::engine {

/// A test's input or answer as programs get it: without a byte order mark, UTF-16 or CRLF.
struct DataFile {
  std::shared_ptr<const std::string> text;
  Digest digest;
  std::vector<TextRepair> repairs;
  /// It seems to be text, but is still not UTF-8.
  bool is_legacy = false;
};

/// Reads each test file once for each load of its problem, as far as a memory budget allows, and in
/// the problem's encoding. Any thread may call it.
class TestData {
 public:
  explicit TestData(Store& store) : store_(store) {}

  /// Like read, but `text` may be null. A large file that is unchanged since an earlier run is not
  /// read at all.
  DataFile describe(const Problem& problem, const fs::path& path);
  DataFile read(const Problem& problem, const fs::path& path);

 private:
  Store& store_;
  std::mutex mutex_;
  /// The size of the texts that are kept.
  std::atomic<std::uint64_t> held_ = 0;
  PerLoad<std::map<std::string, DataFile>> files_;
};

}  // namespace judge::engine
