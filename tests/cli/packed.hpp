#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::test {

/// The format follows from the name. A content that starts with "->" makes a link.
inline std::string packed(const std::string& name, const std::vector<File>& files) {
  std::string bytes(size_t{4} << 20, '\0');
  size_t used = 0;
  archive* writer = archive_write_new();
  EXPECT_EQ(archive_write_set_format_filter_by_ext(writer, name.c_str()), ARCHIVE_OK);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const File& file : files) {
    const bool is_link = file.content.starts_with("->");
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, file.name.c_str());
    archive_entry_set_mode(entry, (is_link ? AE_IFLNK : AE_IFREG) | 0644);
    if (is_link) archive_entry_set_symlink(entry, file.content.c_str() + 2);
    archive_entry_set_size(entry, is_link ? 0 : static_cast<la_int64_t>(file.content.size()));
    EXPECT_EQ(archive_write_header(writer, entry), ARCHIVE_OK);
    if (!is_link) archive_write_data(writer, file.content.data(), file.content.size());
    archive_entry_free(entry);
  }
  EXPECT_EQ(archive_write_free(writer), ARCHIVE_OK);
  bytes.resize(used);
  return bytes;
}

}  // namespace judge::test
