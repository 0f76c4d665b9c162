#include "base/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>

namespace judge::inline base {

Fd lock_folder(const fs::path& path) {
  Fd folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  while (::flock(folder.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  return folder;
}

}  // namespace judge::inline base
