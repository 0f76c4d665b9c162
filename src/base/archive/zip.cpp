#include "base/archive/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <optional>

#include "base/archive/utf8_locale.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge::inline base {

ZipWriter::ZipWriter() : writer_(archive_write_new(), archive_write_free) {
  if (!writer_) throw std::bad_alloc();
  const auto append = [](archive*, void* bytes, const void* more, size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(more), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_zip(writer_.get()) == ARCHIVE_OK);
  // Our zips hold mostly programs, which higher levels compress only a little better and much more
  // slowly.
  require(archive_write_set_options(writer_.get(), "zip:compression-level=1") == ARCHIVE_OK);
  // Without this, libarchive would pad the end of the zip to a whole block.
  require(archive_write_set_bytes_in_last_block(writer_.get(), 1) == ARCHIVE_OK);
  require(archive_write_open(writer_.get(), &bytes_, nullptr, append, nullptr) == ARCHIVE_OK);
}

void ZipWriter::add(const std::string& name, std::string_view content, Mode mode) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  if (!entry) throw std::bad_alloc();
  // Only a name that really is UTF-8 is marked as such, because readers drop a falsely marked one.
  std::optional<Utf8Locale> locale;
  if (is_utf8(name)) locale.emplace();
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | static_cast<mode_t>(mode));
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
  require(archive_write_header(writer_.get(), entry.get()) >= ARCHIVE_WARN);
  while (!content.empty()) {
    const la_ssize_t written = archive_write_data(writer_.get(), content.data(), content.size());
    require(written > 0);
    content.remove_prefix(static_cast<size_t>(written));
  }
}

std::string ZipWriter::finish() {
  require(archive_write_close(writer_.get()) == ARCHIVE_OK);
  return std::move(bytes_);
}

void ZipWriter::require(bool has_worked) const {
  if (has_worked) return;
  const char* cause = archive_error_string(writer_.get());
  throw Error(std::string("cannot make the zip: ") + (cause != nullptr ? cause : "unknown cause"));
}

}  // namespace judge::inline base
