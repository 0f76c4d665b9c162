#include "engine/store/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <vector>

#include "base/hash.hpp"
#include "base/yaml/yaml.hpp"
#include "engine/store/file.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view cap_file = "judge-cache.yaml";
constexpr std::string_view copies_folder = "generated";
constexpr size_t copy_name_size = 32;

/// One package's generated tests.
struct TestsCopy {
  fs::path path;
  fs::file_time_type used;
  Bytes size;
};

/// Other judges add and remove files meanwhile, so an error just ends the listing.
template <typename Iterator>
std::vector<fs::directory_entry> entries_found_in(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code failure;
  for (Iterator at(folder, failure); !failure && at != Iterator(); at.increment(failure)) {
    entries.push_back(*at);
  }
  return entries;
}

Bytes plain_file_size(const fs::path& path) {
  struct stat status {};
  const bool is_file = ::lstat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return {is_file ? static_cast<std::uint64_t>(status.st_size) : 0};
}

bool is_tests_copy(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  std::error_code ignored;
  if (name.size() != copy_name_size || name.find_first_not_of("0123456789abcdef") < name.size() ||
      !fs::is_directory(entry.symlink_status(ignored))) {
    return false;
  }
  return std::ranges::all_of(entries_found_in<fs::directory_iterator>(entry), [](const auto& part) {
    const std::string file = part.path().filename();
    return file == "data" || file == "problem.yaml" || file == "output_validator" ||
           file == ".origin" || file.starts_with(".judge-");
  });
}

/// The one used longest ago comes first.
std::vector<TestsCopy> list_tests_copies(const fs::path& cache) {
  std::vector<TestsCopy> copies;
  for (const auto& entry : entries_found_in<fs::directory_iterator>(cache / copies_folder)) {
    if (!is_tests_copy(entry)) continue;
    std::error_code ignored;
    TestsCopy copy{entry, entry.last_write_time(ignored)};
    for (const auto& file : entries_found_in<fs::recursive_directory_iterator>(entry)) {
      copy.size = copy.size + plain_file_size(file);
    }
    copies.push_back(std::move(copy));
  }
  std::ranges::sort(copies, {}, &TestsCopy::used);
  return copies;
}

Fd open_tests_copy(const fs::path& path) {
  return Fd(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool remove_unless_held(const fs::path& copy) {
  const Fd lock = open_tests_copy(copy);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  std::error_code failure;
  // The mark goes first, so that a copy that is only half removed is generated again.
  fs::remove(copy / ".origin", failure);
  fs::remove_all(copy, failure);
  return !failure;
}

bool can_make_files_in(fs::path folder) {
  std::error_code ignored;
  while (!path_exists(folder) && folder.has_relative_path()) folder = folder.parent_path();
  return folder_exists(folder) && ::access(folder.c_str(), W_OK | X_OK) == 0 &&
         fs::space(folder, ignored).available > 0;
}

}  // namespace

std::optional<fs::path> default_store_folder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache == '/') return fs::path(cache) / "judge";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return fs::path(home) / ".cache/judge";
  return std::nullopt;
}

Bytes StoreFolder::cap() const {
  if (!path_exists(path_ / cap_file)) return default_store_capacity;
  const Yaml settings = Yaml::load(path_ / cap_file);
  settings.allow_keys({"cap"});
  return std::max(settings.required("cap").bytes(), least_store_capacity);
}

void StoreFolder::set_cap(Bytes cap) const {
  write_file(path_ / cap_file, fmt::format("cap: {}KiB\n", cap.count / kib(1).count));
}

CacheState StoreFolder::inspect() const {
  CacheState state{.folder = path_};
  const auto tell = [&](std::string trouble, std::string remedy) {
    state.trouble = std::move(trouble);
    state.remedy = std::move(remedy);
  };
  try {
    state.cap = cap();
  } catch (const Error& error) {
    tell(fmt::format("{}: {}", to_string(error.where()), error.message()),
         "Set the cap again with: judge cache --set-cap SIZE");
  }
  try {
    if (path_exists(StoreFile::path_in(path_))) state.entries = StoreFile(path_).count();
  } catch (const std::exception& failure) {
    tell(StoreFile::means_damage(failure)
             ? "the store is damaged"
             : fmt::format("the store cannot be read: {}", failure.what()),
         "No result depends on it. Start afresh with: judge cache clear");
  }
  if (!can_make_files_in(path_)) {
    tell("the folder is full or cannot be written to, so no work is remembered",
         "Free some space, or choose another place with --cache-dir.");
  }
  state.store_size = plain_file_size(StoreFile::path_in(path_));
  for (const TestsCopy& copy : list_tests_copies(path_)) {
    ++state.generated;
    state.generated_size = state.generated_size + copy.size;
  }
  return state;
}

void StoreFolder::prune(Bytes size) const {
  const Bytes room = make_room(size);
  ::rmdir((path_ / copies_folder).c_str());  // This fails unless it is empty.
  const fs::path file = StoreFile::path_in(path_);
  if (!file_exists(file)) return;
  std::optional<StoreFile> store;
  try {
    store.emplace(path_);
    // To empty it, removing the file is quicker than a transaction, and needs no free space.
    if (room.count > 0) store->shrink_to(room);
    if (room.count > 0 && plain_file_size(file) <= room) return;
    store->lock();
  } catch (const std::exception& failure) {
    if (room.count > 0 && !StoreFile::means_damage(failure)) {
      throw Error({display_path(file)}, fmt::format("cannot prune this: {}", failure.what()),
                  "Check the permissions. If the disk is full, run: judge cache clear");
    }
  }
  if (!StoreFile::remove(path_)) throw_errno("remove " + display_path(file));
}

Bytes StoreFolder::make_room(Bytes size) const {
  const std::vector<TestsCopy> copies = list_tests_copies(path_);
  std::uint64_t kept = 0;
  for (const TestsCopy& copy : copies) kept += copy.size.count;
  // The store and the generated tests may each use the space that the other leaves, but neither can
  // push the other below half.
  const std::uint64_t most_kept =
      size.count - std::min(plain_file_size(StoreFile::path_in(path_)).count, size.count / 2);
  for (const TestsCopy& copy : copies) {
    if ((kept > most_kept || size.count == 0) && remove_unless_held(copy.path)) {
      kept -= copy.size.count;
    }
  }
  return {size.count - std::min(kept, most_kept)};
}

std::optional<StoreFolder::Held> StoreFolder::hold_generated(const fs::path& package) const {
  Held held{path_ / copies_folder / sha256(package.native()).hex().substr(0, copy_name_size)};
  std::error_code failure;
  // Until it is locked, another judge may prune it.
  do {
    fs::create_directories(held.folder, failure);
    held.lock = open_tests_copy(held.folder);
    if (!held.lock) return std::nullopt;
    ::flock(held.lock.get(), LOCK_SH);
  } while (!fs::exists(held.folder, failure));
  if (::fchmod(held.lock.get(), 0700) != 0 || !can_make_files_in(held.folder)) return std::nullopt;
  ::futimens(held.lock.get(), nullptr);
  return held;
}

}  // namespace judge::engine
