#pragma once

#include <memory>
#include <string>
#include <string_view>

struct archive;

namespace judge::inline base {

/// Builds a zip in memory. The same files give the same bytes.
class ZipWriter {
 public:
  enum class Mode { plain = 0644, executable = 0755 };

  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  void add(const std::string& name, std::string_view content, Mode mode = Mode::plain);
  std::string finish();

 private:
  void require(bool has_worked) const;

  std::string bytes_;
  std::unique_ptr<archive, int (*)(archive*)> writer_;
};

}  // namespace judge::inline base
