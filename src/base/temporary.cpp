#include "base/temporary.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/utsname.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge::inline base {
namespace {

/// In a path that place_for gives, this folder stands between the TempFolder and the archive's
/// path.
constexpr std::string_view archive_marker = "unpacked";

}  // namespace

std::vector<std::string> temporary_places(Bulk bulk) {
  std::vector<std::string> places{"/tmp", "/var/tmp"};
  if (bulk == Bulk::large) std::swap(places[0], places[1]);
  const char* chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != '\0') places.insert(places.begin(), fs::absolute(chosen));
  return places;
}

fs::path temporary_place(Bulk bulk) {
  const std::vector<std::string> places = temporary_places(bulk);
  for (const std::string& place : places) {
    if (::access(place.c_str(), W_OK | X_OK) == 0) return place;
  }
  return places.front();
}

std::string unfinished_prefix() {
  utsname system{};
  ::uname(&system);
  return fmt::format("judge-{}-", sha256(system.nodename).hex().substr(0, 6));
}

bool claim_unfinished(const Fd& file, const fs::path& path) {
  ::flock(file.get(), LOCK_EX);
  return ::access(path.c_str(), F_OK) == 0 || errno != ENOENT;
}

TempFolder::TempFolder() {
  const fs::path parent = temporary_place();
  remove_abandoned(parent);
  do {
    std::string name = parent / (unfinished_prefix() + "XXXXXX");
    if (::mkdtemp(name.data()) == nullptr) throw_errno("make a folder in " + parent.string());
    path_ = name;
    lock_.reset(::open(name.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!lock_ && errno != ENOENT) throw_errno("open " + name);
  } while (!lock_ || !claim_unfinished(lock_, path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::place_for(const fs::path& archive) const {
  return fs::canonical(path_) / archive_marker /
         fs::absolute(archive).lexically_normal().relative_path();
}

fs::path as_in_archive(const fs::path& path) {
  fs::path above;
  for (const fs::path& part : path) {
    if (part == archive_marker && above.filename().native().starts_with(unfinished_prefix())) {
      return "/" / path.lexically_relative(above / part);
    }
    above /= part;
  }
  return path;
}

std::uint64_t Spool::append(std::string_view bytes) {
  if (!file_) {
    const fs::path parent = temporary_place(Bulk::large);
    std::string name = parent / (unfinished_prefix() + "XXXXXX");
    file_.reset(::mkostemp(name.data(), O_CLOEXEC));
    if (!file_) throw_errno("make a file in " + parent.string());
    ::unlink(name.c_str());
  }
  write_all(file_.get(), bytes, "to a temporary file");
  return std::exchange(end_, end_ + bytes.size());
}

std::string Spool::read(std::uint64_t offset, Bytes size) const {
  std::string bytes(size.count, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::pread(file_.get(), bytes.data() + done, bytes.size() - done,
                                  static_cast<off_t>(offset + done));
    if (count <= 0) throw_errno("read a temporary file");
    done += static_cast<size_t>(count);
  }
  return bytes;
}

}  // namespace judge::inline base
