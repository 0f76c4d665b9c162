#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "base/temporary.hpp"

namespace judge::test {

/// The checkout and the build folder that these tests came from.
fs::path source_folder();
fs::path binary_folder();

/// A temporary folder for one test's files.
class Scratch {
 public:
  const fs::path& path() const { return folder_.path(); }
  fs::path operator/(const fs::path& name) const { return path() / name; }

  /// Writes the file, making its folders, and returns its full path.
  fs::path write(const fs::path& name, std::string_view content) const;
  std::string read(const fs::path& name) const { return read_file(path() / name); }

 private:
  TempFolder folder_;
};

/// The text of the Error that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

}  // namespace judge::test
