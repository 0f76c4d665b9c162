#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/huge_pages.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"

namespace judge::inline base {
namespace {

using Producer = std::function<void(const PieceSink&)>;

/// Writes a file without a name, and gives it its name once it is complete. Returns an invalid
/// descriptor if either step cannot be done, as on a file system that has no such files.
Fd write_then_link(const fs::path& path, const Producer& produce, const std::string& what) {
  Fd file(::open(path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!file) return file;
  ::flock(file.get(), LOCK_EX);
  produce([&](std::string_view piece) { write_all(file.get(), piece, what); });
  const std::string self = fmt::format("/proc/self/fd/{}", file.get());
  if (::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) != 0)
    file.reset();
  return file;
}

Fd write_in_place(const fs::path& path, const Producer& produce, const std::string& what) {
  Fd file;
  do {
    file.reset(::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    if (!file) throw_errno("write " + what);
  } while (!claim_unfinished(file, path));
  produce([&](std::string_view piece) { write_all(file.get(), piece, what); });
  // NFS reports a full disk only when a descriptor is closed. We close a copy, to keep the lock.
  if (::close(::fcntl(file.get(), F_DUPFD_CLOEXEC, 0)) != 0) throw_errno("write " + what);
  return file;
}

fs::file_status status_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored);
}

}  // namespace

std::string read_all(int fd, std::string_view what) {
  struct stat status {};
  const bool sized = ::fstat(fd, &status) == 0 && status.st_size > 0;
  const size_t room = sized ? static_cast<size_t>(status.st_size) + 1 : 4096;
  std::string bytes;
  reserve_on_huge_pages(bytes, room);
  bytes.resize(room);
  size_t filled = 0;
  while (true) {
    if (filled == bytes.size()) bytes.resize(filled * 2);
    const ssize_t count = ::read(fd, bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count > 0) {
      filled += static_cast<size_t>(count);
    } else if (errno != EINTR) {
      throw_errno(fmt::format("read {}", what));
    }
  }
  bytes.resize(filled);
  return bytes;
}

void write_all(int fd, std::string_view bytes, std::string_view what) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(fd, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<size_t>(count));
    } else if (errno != EINTR) {
      throw_errno(fmt::format("write {}", what));
    }
  }
}

std::string read_typed_file(const fs::path& path) {
  return decode_text(read_file(path, largest_typed_file)).text;
}

std::string read_file(const fs::path& path, Bytes largest) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) {
    const int code = errno;
    const std::string action = "read " + display_path(path);
    errno = code;
    throw_errno(action);
  }
  if (!S_ISREG(status.st_mode)) {
    throw Error({display_path(path)},
                S_ISDIR(status.st_mode) ? "this is a folder" : "this is not a regular file",
                "Give the path of a file.");
  }
  if (static_cast<std::uint64_t>(status.st_size) > largest.count) {
    throw Error({display_path(path)}, "this file is larger than " + to_string(largest),
                "Check that it is the right file, or make it smaller.");
  }
  return read_all(file.get(), path.native());
}

void read_file_in_pieces(const fs::path& path, const PieceSink& sink) {
  const std::string action = "read " + display_path(path);
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw_errno(action);
  std::string piece(size_t{1} << 16, '\0');
  while (const ssize_t count = ::read(file.get(), piece.data(), piece.size())) {
    if (count < 0 && errno != EINTR) throw_errno(action);
    if (count > 0) sink({piece.data(), static_cast<size_t>(count)});
  }
}

void write_file(const fs::path& path, std::string_view content) {
  write_file_in_pieces(path, [&](const PieceSink& sink) { sink(content); });
}

void write_file_in_pieces(const fs::path& path, const Producer& produce) {
  const fs::path target = fs::absolute(path);
  const std::string what = display_path(path);
  std::error_code failure;
  fs::create_directories(target.parent_path(), failure);
  if (failure) {
    errno = failure.value();
    throw_errno("make the folder for " + what);
  }
  struct stat old {};
  const bool replaces = ::stat(target.c_str(), &old) == 0;
  if (!replaces && write_then_link(target, produce, what)) return;

  // The name is random, because judges in two containers may have the same process id.
  const fs::path partial =
      target.parent_path() /
      fmt::format(".{}{:08x}.partial", unfinished_prefix(), std::random_device()());
  try {
    Fd claimed = write_then_link(partial, produce, what);
    if (!claimed) claimed = write_in_place(partial, produce, what);
    // The new file keeps the old one's permissions, so a file of marks that was private stays so.
    if (replaces) ::chmod(partial.c_str(), old.st_mode & 0777);
    if (::rename(partial.c_str(), target.c_str()) != 0) throw_errno("replace " + what);
  } catch (const Error&) {
    ::unlink(partial.c_str());
    throw;
  }
}

void remove_abandoned(const fs::path& folder) {
  const std::string prefix = unfinished_prefix();
  std::error_code failure;
  for (fs::directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    const std::string name = at->path().filename();
    if (name.find(prefix) != (name.starts_with('.') ? 1 : 0)) continue;
    const Fd found(::open(at->path().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status {};
    // The lock is a shared one, because NFS gives no exclusive lock on a file opened for reading.
    if (::fstat(found.get(), &status) == 0 && status.st_uid == ::geteuid() &&
        ::flock(found.get(), LOCK_SH | LOCK_NB) == 0) {
      std::error_code ignored;
      fs::remove_all(at->path(), ignored);
    }
  }
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  std::error_code failure;
  fs::directory_iterator first(folder, failure);
  if (failure) {
    const std::string action = "read the folder " + display_path(folder);
    errno = failure.value();
    throw_errno(action);
  }
  std::vector<fs::directory_entry> entries(first, fs::directory_iterator());
  std::sort(entries.begin(), entries.end(), [](const auto& left, const auto& right) {
    return left.path().native() < right.path().native();
  });
  return entries;
}

std::string folder_of(std::string_view name) {
  if (name.ends_with('/')) name.remove_suffix(1);
  return std::string(name.substr(0, name.rfind('/') + 1));
}

bool is_system_litter(std::string_view name) {
  constexpr std::string_view names[] = {".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini"};
  return contains(names, name) || name.starts_with("._");
}

bool is_build_folder(std::string_view name) {
  constexpr std::string_view names[] = {"CMakeFiles", "node_modules", "site-packages"};
  return contains(names, name) || name.starts_with("cmake-build-");
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const auto rest = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first;
  return rest == folder.end() || rest->empty();
}

std::string display_path(const fs::path& path) {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  const fs::path normal = as_in_archive(path.lexically_normal());
  if (failure || normal.is_relative() || !is_within(normal, here)) return normal.string();
  return normal.lexically_relative(here).string();
}

bool path_exists(const fs::path& path) { return fs::exists(status_of(path)); }
bool file_exists(const fs::path& path) { return fs::is_regular_file(status_of(path)); }
bool folder_exists(const fs::path& path) { return fs::is_directory(status_of(path)); }

bool name_exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

std::string start_of_file(const fs::path& path) {
  if (!file_exists(path)) return {};
  std::string start(size_t{64} << 10, '\0');
  std::ifstream file(path);
  file.read(start.data(), static_cast<std::streamsize>(start.size()));
  start.resize(static_cast<size_t>(file.gcount()));
  return start;
}

}  // namespace judge::inline base
