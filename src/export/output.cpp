#include "export/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "base/archive/zip.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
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
  // NFS does not support RENAME_NOREPLACE, so there we check first and then rename.
  require_free(to);
  if (std::rename(from.c_str(), to.c_str()) != 0) throw_errno("write " + display_path(to));
}

/// Builds a file or a folder under a temporary name, and moves it to `path` once it is complete.
/// `make` creates it and returns its descriptor, and `fill` writes its content. The descriptor is
/// kept locked, so that no other judge removes it as abandoned.
void write_aside_then_move(const fs::path& path, const auto& make, const auto& fill) {
  require_free(path);
  const fs::path parent = fs::absolute(path).parent_path();
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  remove_abandoned(parent);
  const fs::path aside =
      parent / fmt::format(".{}{:08x}.partial", unfinished_prefix(), std::random_device()());
  try {
    Fd claimed;
    do {
      claimed = make(aside);
      if (!claimed) throw_errno("write " + display_path(path));
    } while (!claim_unfinished(claimed, aside));
    fill(aside, claimed);
    move_to_free_name(aside, path);
  } catch (...) {
    fs::remove_all(aside, ignored);
    throw;
  }
}

Fd make_new_file(const fs::path& path) {
  return Fd(::open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
}

Fd make_new_folder(const fs::path& path) {
  if (::mkdir(path.c_str(), 0777) != 0) return {};
  return Fd(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

}  // namespace

void require_free(const fs::path& path) {
  if (!name_exists(path)) return;
  throw Error({display_path(path)}, "this exists already, and export replaces nothing",
              "Remove it, or give --out another name.");
}

void write_new_file(const fs::path& path, std::string_view content) {
  write_aside_then_move(path, make_new_file, [&](const fs::path& /*aside*/, const Fd& file) {
    write_all(file.get(), content, display_path(path));
    // NFS reports a full disk only when it is flushed.
    if (::fsync(file.get()) != 0) throw_errno("write " + display_path(path));
  });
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
  write_aside_then_move(path, make_new_folder, [&](const fs::path& aside, const Fd& /*folder*/) {
    constexpr fs::perms executable =
        fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
    for (const auto& [name, file] : package.files) {
      write_file(aside / name, content_of(file, package.encoding));
      if (file.is_executable) fs::permissions(aside / name, executable, fs::perm_options::add);
    }
  });
}

}  // namespace judge::exporting
