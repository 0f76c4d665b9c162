#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge::exporting {

struct ExportedFile {
  std::string content;
  /// If this is set, the content is read from this file only when it is written. That is for test
  /// data, which may not all fit in memory.
  fs::path data;
  bool is_executable = false;
};

struct Export {
  /// By their paths in the package.
  std::map<std::string, ExportedFile> files;
  /// The encoding of test data that is not Unicode, as in Problem.
  std::string encoding;
  /// Sentences for the user on how the export differs from the problem.
  std::vector<std::string> notes;

  void add(const std::string& name, std::string content) {
    files[name] = {.content = std::move(content)};
  }
};

/// Throws if anything has this name.
void require_free(const fs::path& path);

/// These write all or nothing, and never replace anything. A path that ends in .zip gets a zip.
void write_new_package(const fs::path& path, const Export& package);
void write_new_file(const fs::path& path, std::string_view content);

}  // namespace judge::exporting
