#include "export/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/archive/zip.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "package/problem.hpp"

namespace judge::exporting {
namespace {

/// Test data goes out as judge reads it, so that other judges see the same bytes.
std::string content_of(const ExportedFile& file, const std::string& encoding) {
  if (file.data == package::no_test_data) return {};
  return file.data.empty() ? file.content : decode_data(read_file(file.data), encoding).text;
}

void move_to_free_name(const fs::path& from, const fs::path& to) {
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return;
  // NFS lacks the flag.
  require_free(to);
  if (std::rename(from.c_str(), to.c_str()) != 0) throw_errno("write " + display_path(to));
}

void write_aside_then_move(const fs::path& path, const auto& write) {
  require_free(path);
  const fs::path aside = path.parent_path() / fmt::format(".judge-export-{}", ::getpid());
  std::error_code ignored;
  try {
    fs::remove_all(aside, ignored);
    write(aside);
    move_to_free_name(aside, path);
  } catch (...) {
    fs::remove_all(aside, ignored);
    throw;
  }
}

}  // namespace

void require_free(const fs::path& path) {
  if (!name_exists(path)) return;
  throw Error({display_path(path)}, "this exists already, and export replaces nothing",
              "Remove it, or give --out another name.");
}

void write_new_file(const fs::path& path, std::string_view content) {
  write_aside_then_move(path, [&](const fs::path& aside) { write_file(aside, content); });
}

void write_new_package(const fs::path& path, const Export& package) {
  if (to_lower(path.extension().native()) == ".zip") {
    ZipWriter zip;
    for (const auto& [name, file] : package.files) {
      zip.add(name, content_of(file, package.encoding),
              file.is_executable ? ZipWriter::Mode::executable : ZipWriter::Mode::plain);
    }
    return write_new_file(path, zip.finish());
  }
  write_aside_then_move(path, [&](const fs::path& aside) {
    constexpr fs::perms executable =
        fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    for (const auto& [name, file] : package.files) {
      write_file(aside / name, content_of(file, package.encoding));
      if (file.is_executable) fs::permissions(aside / name, executable, fs::perm_options::add);
    }
  });
}

}  // namespace judge::exporting
