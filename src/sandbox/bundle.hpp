#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge::sandbox {

/// An empty file in memory.
Fd memory_file();
std::string content_of(const Fd& file);

/// A file in memory that nobody can change, positioned at its start. A plain file would not do as
/// stdin: a program can reopen it for writing through /proc/self/fd.
Fd sealed_file(std::string_view content);

/// A file to put in a bundle. A name that ends in a slash makes a folder.
struct FileView {
  std::string_view name;
  std::string_view content;
};

std::vector<FileView> views_of(const std::vector<File>& files);

/// Files on their way into a sandbox. They travel as one descriptor. So the supervisor needs no
/// access to the caller's folders, and the caller never opens a folder where a program could write.
class Bundle {
 public:
  explicit Bundle(const std::vector<FileView>& files);

  int fd() const { return file_.get(); }
  /// Differs between any two bundles of this process.
  std::uint64_t serial() const { return serial_; }
  /// Equal for bundles of the same files.
  Digest digest() const { return sha256(content_of(file_)); }

 private:
  Fd file_;
  std::uint64_t serial_;
};

/// The files in a bundle's bytes, sorted by name.
std::vector<File> unpack_bundle(std::string_view bytes);

}  // namespace judge::sandbox
