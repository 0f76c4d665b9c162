#include "sandbox/supervisor/system.hpp"

#include <dirent.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace judge::supervisor {

void fail(std::string_view step, SetupStep kind) {
  const int code = errno;
  throw CallFailure(std::string(step) + ": " + std::strerror(code), {kind, code});
}

std::string read_proc(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  char buffer[4096];
  for (ssize_t count = 0; file && (count = ::read(file.get(), buffer, sizeof buffer)) > 0;) {
    text.append(buffer, static_cast<size_t>(count));
  }
  return text;
}

bool write_proc(const std::string& path, std::string_view text) {
  const Fd file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  return file && ::write(file.get(), text.data(), text.size()) >= 0;
}

std::vector<std::string> names_in(int folder) {
  std::vector<std::string> names;
  alignas(dirent64) char buffer[8192];
  ::lseek(folder, 0, SEEK_SET);
  for (ssize_t size = 0; (size = ::getdents64(folder, buffer, sizeof buffer)) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer + at);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

Fd open_folder(int parent, const std::string& name) {
  return Fd(::openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

void drop_root() {
  if (::geteuid() == 0 && ::setresgid(nobody, nobody, nobody) == 0) {
    // A user namespace may forbid this, and then root's groups mean nothing outside it.
    ::setgroups(0, nullptr);
    must(::setresuid(nobody, nobody, nobody), "give up root");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  __user_cap_data_struct none[2]{};
  must(::syscall(SYS_capset, &header, none), "give up its capabilities");
}

}  // namespace judge::supervisor
