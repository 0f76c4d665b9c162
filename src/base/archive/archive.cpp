#include "base/archive/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>

#include "base/archive/utf8_locale.hpp"
#include "base/display.hpp"
#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/strings.hpp"

namespace judge::inline base {
namespace {

constexpr size_t archive_block = size_t{64} << 10;

ArchiveEntry describe_entry(archive_entry* header) {
  using Kind = ArchiveEntry::Kind;
  ArchiveEntry entry;
  if (const char* name = archive_entry_pathname(header)) entry.name = name;
  const char* target = archive_entry_symlink(header);
  entry.is_hard_link = target == nullptr && archive_entry_hardlink(header) != nullptr;
  if (entry.is_hard_link) target = archive_entry_hardlink(header);
  const auto type = archive_entry_filetype(header);
  if (target != nullptr) entry.link_target = target;
  entry.kind = target != nullptr || type == AE_IFLNK ? Kind::link
               : type == AE_IFDIR                    ? Kind::folder
               : type == AE_IFREG                    ? Kind::file
                                                     : Kind::other;
  entry.size.count =
      static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(header), 0));
  entry.is_encrypted = archive_entry_is_encrypted(header) != 0;
  return entry;
}

}  // namespace

struct ArchiveReader::State {
  explicit State(std::string shown) : name(std::move(shown)) {
    // Only a zip's index tells whether the file is whole, so zips are not read as streams.
    for (const auto support : {archive_read_support_format_zip_seekable,
                               archive_read_support_format_tar, archive_read_support_format_7zip,
                               archive_read_support_format_rar, archive_read_support_format_rar5,
                               archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd}) {
      support(handle.get());
    }
  }

  [[noreturn]] void fail(const char* cause = nullptr) const {
    if (cause == nullptr) cause = archive_error_string(handle.get());
    throw Error({printable_line(name)},
                fmt::format("the archive is damaged, cut short or of an unknown kind ({})",
                            printable_line(trim(cause != nullptr ? cause : "no cause given"))),
                "Download or pack it again.");
  }

  std::string name;
  Fd file;
  std::unique_ptr<archive, decltype(&archive_read_free)> handle{archive_read_new(),
                                                                archive_read_free};
  Bytes claimed;
};

ArchiveReader::ArchiveReader(const fs::path& file)
    : state_(std::make_unique<State>(display_path(file))) {
  const std::string action = "read " + state_->name;
  state_->file.reset(::open(file.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!state_->file) throw_errno(action);
  const Utf8Locale locale;
  if (archive_read_open_fd(state_->handle.get(), state_->file.get(), archive_block) != ARCHIVE_OK) {
    state_->fail();
  }
}

ArchiveReader::ArchiveReader(std::string_view bytes, const std::string& name)
    : state_(std::make_unique<State>(name)) {
  const Utf8Locale locale;
  if (archive_read_open_memory(state_->handle.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
    state_->fail();
  }
}

ArchiveReader::ArchiveReader(ArchiveReader&&) noexcept = default;
ArchiveReader::~ArchiveReader() = default;

std::optional<ArchiveEntry> ArchiveReader::next() {
  const Utf8Locale locale;
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(state_->handle.get(), &header);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) state_->fail();
  ArchiveEntry entry = describe_entry(header);
  state_->claimed = entry.size;
  return entry;
}

std::string ArchiveReader::read() {
  std::string content;
  read_in_pieces([&](std::string_view piece) { content += piece; });
  return content;
}

void ArchiveReader::read_in_pieces(const PieceSink& sink) {
  Bytes size;
  char block[archive_block];
  while (const la_ssize_t count = archive_read_data(state_->handle.get(), block, sizeof block)) {
    if (count < 0) state_->fail();
    size.count += static_cast<size_t>(count);
    if (size > state_->claimed) state_->fail("a file is larger than it claims");
    sink({block, static_cast<size_t>(count)});
  }
}

std::vector<ArchiveEntry> list_archive(ArchiveReader reader, const ArchiveLimits& limits) {
  constexpr size_t longest_name = 4096;
  constexpr Bytes all_names = mib(128);
  std::vector<ArchiveEntry> entries;
  Bytes size;
  Bytes names;
  while (std::optional<ArchiveEntry> entry = reader.next()) {
    size = size + entry->size;
    if (size > limits.size) {
      throw Error(fmt::format("the archive unpacks to more than {}", to_string(limits.size)));
    }
    if (entries.size() == limits.entries) {
      throw Error(fmt::format("the archive holds more than {}", count_of(limits.entries, "file")));
    }
    names.count += entry->name.size() + entry->link_target.size();
    if (names > all_names) {
      throw Error(fmt::format("the archive holds more than {} of names", to_string(all_names)));
    }
    if (std::max(entry->name.size(), entry->link_target.size()) > longest_name) {
      if (!limits.cuts_long_names) {
        throw Error(fmt::format("the archive holds a name of more than {} bytes", longest_name));
      }
      constexpr size_t kept = 300;
      entry->name = shorten(entry->name, kept);
      entry->link_target = shorten(entry->link_target, kept);
      entry->is_name_cut = true;
    }
    entries.push_back(std::move(*entry));
  }
  return entries;
}

std::optional<std::string> archive_stem(std::string_view name) {
  const std::string lower = to_lower(name);
  for (const std::string_view ending : {".zip", ".7z", ".rar", ".tar", ".tgz", ".tar.gz", ".tbz2",
                                        ".tar.bz2", ".txz", ".tar.xz", ".tar.zst"}) {
    if (lower.size() > ending.size() && lower.ends_with(ending)) {
      return std::string(name.substr(0, name.size() - ending.size()));
    }
  }
  return std::nullopt;
}

ArchivePath path_in_archive(std::string_view decoded_name) {
  const std::string name = replace_all(decoded_name, "\\", "/");
  std::vector<std::string> parts = split(name, '/');
  std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
  const bool has_drive = name.size() > 2 && name.compare(1, 2, ":/") == 0;
  return {join(parts, "/"), name.starts_with('/') || has_drive || contains(parts, "..")};
}

}  // namespace judge::inline base
