#include "sandbox/bundle.hpp"

#include <fcntl.h>
#include <sys/mman.h>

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

Digest Bundle::digest() const {
  // The offset is shared with other threads, and with supervisors.
  std::string bytes;
  char block[64 << 10];
  while (const ssize_t size =
             ::pread(fd(), block, sizeof block, static_cast<off_t>(bytes.size()))) {
    if (size < 0) throw_errno("read a program's files");
    bytes.append(block, static_cast<size_t>(size));
  }
  return sha256(bytes);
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
