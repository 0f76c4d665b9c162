#include "sandbox/bundle.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "sandbox/protocol.hpp"

namespace judge::sandbox {
namespace {

constexpr std::string_view in_memory = "a file in memory";

void seal(const Fd& file) {
  constexpr int seals = F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL;
  if (::fcntl(file.get(), F_ADD_SEALS, seals) != 0 || ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw_errno("seal a file in memory");
  }
}

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

}  // namespace

Fd memory_file() {
  Fd file(::memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_errno("make a file in memory");
  return file;
}

std::string content_of(const Fd& file) {
  // This uses pread, because the file's offset is shared with other threads and with supervisors.
  struct stat status {};
  if (::fstat(file.get(), &status) != 0) throw_errno("examine a file in memory");
  std::string bytes(static_cast<size_t>(status.st_size), '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t size =
        ::pread(file.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(done));
    if (size <= 0) throw_errno("read a file in memory");
    done += static_cast<size_t>(size);
  }
  return bytes;
}

Fd sealed_file(std::string_view content) {
  Fd file = memory_file();
  write_all(file.get(), content, in_memory);
  seal(file);
  return file;
}

std::vector<FileView> views_of(const std::vector<File>& files) {
  std::vector<FileView> views;
  views.reserve(files.size());
  for (const File& file : files) views.push_back({file.name, file.content});
  return views;
}

Bundle::Bundle(const std::vector<FileView>& files) : file_(memory_file()), serial_(next_serial()) {
  for (const FileView& file : files) {
    if (file.name.empty() || file.name.starts_with('/') || contains(split(file.name, '/'), "..")) {
      throw Error("the file name '" + printable_line(file.name) + "' leads out of its folder");
    }
    const protocol::EntryHeader header{file.name.size(), file.content.size()};
    write_all(file_.get(), wire::encode(header).append(file.name), in_memory);
    write_all(file_.get(), file.content, in_memory);
  }
  seal(file_);
}

std::vector<File> unpack_bundle(std::string_view bytes) {
  std::vector<File> files;
  while (!bytes.empty()) {
    const auto header = wire::decode<protocol::EntryHeader>(bytes);
    bytes.remove_prefix(sizeof header);
    files.push_back({std::string(bytes.substr(0, header.name_size)),
                     std::string(bytes.substr(header.name_size, header.content_size))});
    bytes = bytes.substr(header.name_size + header.content_size);
  }
  std::ranges::sort(files, {}, &File::name);
  return files;
}

}  // namespace judge::sandbox
