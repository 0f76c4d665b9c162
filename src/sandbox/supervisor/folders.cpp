#include "sandbox/supervisor/folders.hpp"

#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cerrno>

#include "sandbox/protocol.hpp"

namespace judge::supervisor {
namespace {

using sandbox::protocol::EntryHeader;

/// Walking a tree takes a descriptor for each level, so the depth is limited. A program reaches its
/// limit on files long before this.
constexpr int deepest_folder = 2048;
/// Files with longer paths are not collected, since unpacking them in a checker's folder might
/// fail.
constexpr size_t longest_collected_path = 2048;

/// Calls visit(name, offset of the content, its size) for each entry.
void each_entry(int bundle, const auto& visit) {
  EntryHeader header;
  for (off_t at = 0; ::pread(bundle, &header, sizeof header, at) == sizeof header;) {
    at += static_cast<off_t>(sizeof header);
    std::string name(header.name_size, '\0');
    at += must(::pread(bundle, name.data(), name.size(), at), "read a bundle");
    visit(name, at, header.content_size);
    at += static_cast<off_t>(header.content_size);
  }
}

void copy_bytes(int from, off_t offset, std::uint64_t size, int to, const std::string& name) {
  while (size > 0) {
    const ssize_t copied = ::sendfile(to, from, &offset, size);
    if (copied == 0) errno = EIO;
    if (copied <= 0) fail("copy " + name);
    size -= static_cast<std::uint64_t>(copied);
  }
}

/// Opens a file or folder for reading, even if its mode forbids its owner that. The mode is changed
/// through a descriptor, since a running program could put a link in the name's place.
Fd open_despite_mode(int parent, const std::string& name, int flags, const Privilege& privilege) {
  flags |= O_CLOEXEC;
  Fd opened(::openat(parent, name.c_str(), O_RDONLY | O_NOFOLLOW | flags));
  if (opened || errno != EACCES) return opened;
  const Fd found(::openat(parent, name.c_str(), O_PATH | O_NOFOLLOW | flags));
  struct stat status {};
  if (!found || ::fstat(found.get(), &status) != 0 || S_ISLNK(status.st_mode)) return {};
  const std::string path = "/proc/self/fd/" + std::to_string(found.get());
  const mode_t mode = status.st_mode & ALLPERMS;
  privilege.call(SYS_fchmodat, AT_FDCWD, path.c_str(), mode | S_IRUSR);
  opened.reset(::open(path.c_str(), O_RDONLY | flags));
  privilege.call(SYS_fchmodat, AT_FDCWD, path.c_str(), mode);
  return opened;
}

/// Calls visit(parent, name, status) for everything below the folder, with `path` leading to that
/// parent. False if part of it could not be seen, or if `visit` returned false.
bool walk_folder(int folder, std::string& path, int depth, const Privilege& privilege,
                 const auto& visit) {
  if (depth > deepest_folder) return false;
  for (const std::string& name : names_in(folder)) {
    struct stat status {};
    if (::fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) {
      if (errno == ENOENT) continue;
      return false;
    }
    if (!visit(folder, name, status)) return false;
    if (!S_ISDIR(status.st_mode)) continue;
    const Fd inner = open_despite_mode(folder, name, O_DIRECTORY, privilege);
    if (!inner && (errno == ENOENT || errno == ENOTDIR || errno == ELOOP)) continue;
    const size_t size = path.size();
    path.append(name) += '/';
    if (!inner || !walk_folder(inner.get(), path, depth + 1, privilege, visit)) return false;
    path.resize(size);
  }
  return true;
}

}  // namespace

void make_parents(int folder, const std::string& path) {
  for (size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
    if (::mkdirat(folder, path.substr(0, slash).c_str(), 0755) != 0 && errno != EEXIST) {
      fail("make the folder for " + path);
    }
  }
}

DiskUse size_of_bundle(int bundle) {
  static const auto page = static_cast<std::uint64_t>(::getpagesize());
  DiskUse use;
  each_entry(bundle, [&](const std::string& name, off_t /*offset*/, std::uint64_t size) {
    use.bytes += (size + page - 1) / page * page;
    ++use.files;
    for (const char c : name) use.files += c == '/' ? 1 : 0;
  });
  return use;
}

void unpack_bundle(int bundle, int folder) {
  each_entry(bundle, [&](const std::string& name, off_t offset, std::uint64_t size) {
    make_parents(folder, name);
    if (name.ends_with('/')) return;
    // Archives lose the execute bit, so every file gets it.
    const Fd file(::openat(folder, name.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0755));
    if (!file) fail("write " + name);
    copy_bytes(bundle, offset, size, file.get(), name);
  });
}

bool pack_bundle(int folder, int bundle, std::uint64_t most_bytes, const Privilege& privilege) {
  std::string above;
  const auto pack = [&](int parent, const std::string& name, const struct stat& status) {
    if (!S_ISREG(status.st_mode) || above.size() > longest_collected_path) return true;
    const auto size = static_cast<std::uint64_t>(status.st_size);
    if (size > most_bytes) return false;
    most_bytes -= size;
    const Fd file = open_despite_mode(parent, name, 0, privilege);
    if (!file) return true;
    const std::string path = above + name;
    const EntryHeader header{path.size(), size};
    must(::write(bundle, &header, sizeof header), "write a bundle");
    must(::write(bundle, path.data(), path.size()), "write a bundle");
    copy_bytes(file.get(), 0, size, bundle, path);
    return true;
  };
  return walk_folder(folder, above, 0, privilege, pack);
}

DiskUse measure_folder(int folder, std::uint64_t most_files, const Privilege& privilege) {
  DiskUse use;
  std::string above;
  const auto count = [&](int /*parent*/, const std::string& /*name*/, const struct stat& status) {
    if (S_ISREG(status.st_mode)) use.bytes += static_cast<std::uint64_t>(status.st_size);
    return ++use.files <= most_files;
  };
  return walk_folder(folder, above, 0, privilege, count) ? use : DiskUse{UINT64_MAX, UINT64_MAX};
}

void empty_folder(int folder, const Privilege& privilege) {
  // Holds one descriptor however deep the tree is, by climbing back through "..".
  Fd current = open_folder(folder, ".");
  for (int depth = 0; depth >= 0;) {
    if (!current) fail("open the scratch folder to empty it");
    std::string inner;
    for (const std::string& name : names_in(current.get())) {
      if (::unlinkat(current.get(), name.c_str(), 0) == 0) continue;
      if (errno != EISDIR) fail("remove " + name);
      if (::unlinkat(current.get(), name.c_str(), AT_REMOVEDIR) == 0) continue;
      if (errno != ENOTEMPTY && errno != EEXIST) fail("remove " + name);
      inner = name;
      break;
    }
    if (!inner.empty()) privilege.call(SYS_fchmodat, current.get(), inner.c_str(), 0700);
    depth += inner.empty() ? -1 : 1;
    if (depth >= 0) current = open_folder(current.get(), inner.empty() ? ".." : inner);
  }
}

}  // namespace judge::supervisor
