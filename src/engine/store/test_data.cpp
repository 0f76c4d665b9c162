#include "engine/store/test_data.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <ctime>
#include <optional>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "engine/host/host.hpp"
#include "package/problem.hpp"

namespace judge::engine {
namespace {

constexpr Bytes test_data_budget = mib(128);
/// Below this, hashing a file is quicker than looking its hash up.
constexpr off_t least_remembered_size = 64 << 10;
/// In seconds. A file's timestamps may be this coarse, so a younger file could change again and
/// keep the same ones.
constexpr time_t least_remembered_age = 3;

struct RememberedFile {
  Digest digest;
  std::vector<TextRepair> repairs;
  bool is_legacy = false;

  static void fields(auto& self, auto& each) { each(self.digest, self.repairs, self.is_legacy); }
};

/// Changes with any write to the file, since nobody can set its ctime back. Empty if the file is
/// not to be remembered.
std::optional<Digest> file_identity(const fs::path& path, const std::string& encoding) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || status.st_size < least_remembered_size) return {};
  // NFS promises fresh attributes only to an open file.
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || ::fstat(file.get(), &status) != 0 ||
      std::time(nullptr) - status.st_ctim.tv_sec < least_remembered_age) {
    return {};
  }
  Hasher hasher;
  hasher.add("file").add(host::build_id()).add(path.native()).add(status.st_dev).add(status.st_ino);
  return hasher.add(encoding)
      .add(wire::encode(status.st_size))
      .add(wire::encode(std::array{status.st_mtim, status.st_ctim}))
      .finish();
}

}  // namespace

DataFile TestData::describe(const Problem& problem, const fs::path& path) {
  std::map<std::string, DataFile>& files = files_.of(problem);
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = files.find(path.native()); known != files.end()) return known->second;
  }
  const std::optional<Digest> identity = file_identity(path, problem.encoding);
  if (!identity) return read(problem, path);
  if (const std::optional<std::string> stored = store_.get(*identity)) {
    auto [digest, repairs, is_legacy] = wire::decode<RememberedFile>(*stored);
    const std::lock_guard lock(mutex_);
    return files
        .try_emplace(path.native(), DataFile{nullptr, digest, std::move(repairs), is_legacy})
        .first->second;
  }
  DataFile file = read(problem, path);
  if (file_identity(path, problem.encoding) == identity) {
    store_.put(*identity, wire::encode(RememberedFile{file.digest, file.repairs, file.is_legacy}));
  }
  return file;
}

DataFile TestData::read(const Problem& problem, const fs::path& path) {
  std::map<std::string, DataFile>& files = files_.of(problem);
  std::unique_lock lock(mutex_);
  if (const auto known = files.find(path.native()); known != files.end() && known->second.text) {
    return known->second;
  }
  lock.unlock();
  Decoded decoded =
      decode_data(path == package::no_test_data ? "" : read_file(path), problem.encoding);
  if (!decoded.repairs.empty()) decoded.text.shrink_to_fit();
  DataFile file{.digest = sha256(decoded.text), .repairs = std::move(decoded.repairs)};
  file.is_legacy = !is_utf8(decoded.text) && !contains(decoded.text, '\0');
  file.text = std::make_shared<const std::string>(std::move(decoded.text));

  lock.lock();
  DataFile& kept = files[path.native()];
  if (kept.text) return kept;  // Another thread read it meanwhile.
  kept = file;
  kept.text = nullptr;
  if (held_ + file.text->size() > test_data_budget.count) return file;
  held_ += file.text->size();
  // The text is freed with its problem, and the deleter then returns its size to the budget.
  kept.text = {file.text.get(), [this, text = file.text](const void* /*same*/) mutable {
                 held_ -= text->size();
                 text.reset();
               }};
  return file;
}

}  // namespace judge::engine
