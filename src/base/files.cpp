#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "base/error.hpp"
#include "base/fd.hpp"

namespace judge {
namespace {

/// Writes a nameless file and names it once it is whole. False if the file system has no such
/// files.
bool write_then_link(const fs::path& path, std::string_view content, const std::string& what) {
  const Fd file(::open(path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  if (!file) return false;
  write_all(file.get(), content, what);
  const std::string self = fmt::format("/proc/self/fd/{}", file.get());
  return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void write_in_place(const fs::path& path, std::string_view content, const std::string& what) {
  Fd file(::open(path.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_NOFOLLOW | O_CLOEXEC, 0666));
  if (!file) throw_errno("write " + what);
  write_all(file.get(), content, what);
  // NFS reports a full disk only here.
  if (::close(file.release()) != 0) throw_errno("write " + what);
}

}  // namespace

std::string read_all(int fd, std::string_view what) {
  struct stat status {};
  const bool sized = ::fstat(fd, &status) == 0 && status.st_size > 0;
  std::string bytes(sized ? static_cast<size_t>(status.st_size) + 1 : 4096, '\0');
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

std::string read_file(const fs::path& path) {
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
  return read_all(file.get(), path.native());
}

void write_file(const fs::path& path, std::string_view content) {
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
  if (!replaces && write_then_link(target, content, what)) return;

  const fs::path partial = target.parent_path() / fmt::format(".judge-{}.partial", ::gettid());
  try {
    if (!write_then_link(partial, content, what)) write_in_place(partial, content, what);
    // Marks that their owner made private stay private.
    if (replaces) ::chmod(partial.c_str(), old.st_mode & 0777);
    if (::rename(partial.c_str(), target.c_str()) != 0) throw_errno("replace " + what);
  } catch (const Error&) {
    ::unlink(partial.c_str());
    throw;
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

bool is_within(const fs::path& path, const fs::path& folder) {
  const auto rest = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first;
  return rest == folder.end() || rest->empty();
}

std::string display_path(const fs::path& path) {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  const fs::path normal = path.lexically_normal();
  if (failure || normal.is_relative() || !is_within(normal, here)) return normal.string();
  return normal.lexically_relative(here).string();
}

TempFolder::TempFolder() {
  const char* configured = std::getenv("TMPDIR");
  const fs::path parent = configured != nullptr && *configured != '\0' ? configured : "/tmp";
  std::string name = (fs::absolute(parent) / "judge-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw_errno("make a folder in " + parent.string());
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace judge
