#include "classroom/download/item.hpp"

#include <fcntl.h>

#include <cstdlib>

#include "base/error.hpp"

namespace judge::classroom {

std::uint64_t Spool::append(std::string_view bytes) {
  if (!file_) {
    // /tmp is often held in memory.
    const char* chosen = std::getenv("TMPDIR");
    for (const char* folder : {chosen != nullptr ? chosen : "", "/var/tmp", "/tmp"}) {
      if (!file_) file_.reset(::open(folder, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600));
    }
  }
  if (!file_) {
    std::string name = fs::temp_directory_path() / "judge-XXXXXX";
    file_.reset(::mkostemp(name.data(), O_CLOEXEC));
    if (!file_) throw_errno("make a temporary file to unpack into");
    ::unlink(name.c_str());
  }
  write_all(file_.get(), bytes, "the unpacked files to the temporary folder");
  return std::exchange(end_, end_ + bytes.size());
}

std::string Spool::read(std::uint64_t offset, Bytes size) const {
  std::string bytes(size.count, '\0');
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = ::pread(file_.get(), bytes.data() + done, bytes.size() - done,
                                  static_cast<off_t>(offset + done));
    if (count <= 0) throw_errno("read an unpacked file");
    done += static_cast<size_t>(count);
  }
  return bytes;
}

std::string Content::read() const {
  if (!failure.empty()) throw Error(failure);
  return spool ? spool->read(offset, size) : read_file(file);
}

void Item::refuse(std::string reason) {
  kind = Kind::refused;
  refusal = std::move(reason);
}

std::string Item::name() const { return path.substr(path.rfind('/') + 1); }

Children children_of(const std::vector<Item>& items, std::string_view prefix) {
  Children children;
  for (const Item& item : items) {
    if (item.path.size() <= prefix.size() || !item.path.starts_with(prefix)) continue;
    const size_t slash = item.path.find('/', prefix.size());
    const size_t end = slash == std::string::npos ? item.path.size() : slash + 1;
    children[item.path.substr(prefix.size(), end - prefix.size())].push_back(&item);
  }
  return children;
}

std::vector<Item> items_below(const std::vector<const Item*>& items, std::size_t size) {
  std::vector<Item> below;
  below.reserve(items.size());
  for (const Item* item : items) below.emplace_back(*item).path.erase(0, size);
  return below;
}

}  // namespace judge::classroom
