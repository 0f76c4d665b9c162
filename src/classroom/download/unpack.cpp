#include "classroom/download/unpack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {
namespace {

constexpr int deepest_archive = 3;
/// Skipping a file in a compressed tar takes as long as reading it, so only a few times the
/// allowance may be skipped.
constexpr std::uint64_t most_allowances_skipped = 4;

Item item_of_entry(const ArchiveEntry& entry, const std::string& decoded_name) {
  using Kind = ArchiveEntry::Kind;
  const ArchivePath place = path_in_archive(decoded_name);
  Item item{.path = place.path, .shown = place.path};
  item.content->size = entry.size;
  if (place.leaves) {
    item.kind = Item::Kind::outside;
    item.shown = decoded_name;
    item.refusal = "has a name that leads out of its archive";
  } else if (entry.kind == Kind::folder || decoded_name.ends_with('\\')) {
    item.kind = Item::Kind::folder;
    item.shown = item.path += item.path.empty() ? "" : "/";
  } else if (item.path.empty()) {
    item.kind = Item::Kind::outside;
    item.shown = "(no name)";
    item.refusal = "has a name that cannot be read";
  } else if (entry.is_name_cut) {
    item.refuse("has too long a name");
  } else if (entry.kind == Kind::link) {
    item.refuse("is a link in an archive, which is not followed");
  } else if (entry.kind == Kind::other) {
    item.refuse("is not a regular file");
  } else if (entry.is_encrypted) {
    item.refuse("is locked with a password");
  } else if (entry.size > engine::largest_submission) {
    item.refuse("is larger than " + to_string(engine::largest_submission));
  }
  return item;
}

/// Opens the archives of one upload, which share an allowance.
class ArchiveOpener {
 public:
  ArchiveOpener(const std::shared_ptr<Spool>& spool, const NameHints& hints, Allowance allowance)
      : spool_(spool), hints_(hints), allowance_(allowance) {}

  void add(Item item, int depth, std::vector<Item>& items) {
    const std::optional<std::string> stem = archive_stem(item.name());
    if (item.kind == Item::Kind::file && stem && !is_hidden(item.path)) {
      if (depth == deepest_archive) {
        item.refuse(fmt::format("is an archive inside {} others", deepest_archive));
      } else if (std::optional<std::vector<Item>> inner = open(item)) {
        const std::string folder = item.path.substr(0, item.path.rfind('/') + 1) + *stem + "/";
        for (Item& each : *inner) {
          each.path.insert(0, folder);
          each.shown.insert(0, item.shown + "/");
          each.serial = item.serial;
          each.repairs.insert(each.repairs.begin(), item.repairs.begin(), item.repairs.end());
          add(std::move(each), depth + 1, items);
        }
        return;
      }
    }
    items.push_back(std::move(item));
  }

 private:
  /// Returns the archive's items, or nothing after marking it as refused or unreadable.
  std::optional<std::vector<Item>> open(Item& archive) {
    std::string bytes;
    try {
      bytes = archive.content->read();
    } catch (const Error& error) {
      archive.kind = Item::Kind::unreadable;
      archive.content->failure = printable_line(error.message());
      return std::nullopt;
    }
    Packed packed([&] { return ArchiveReader(bytes, archive.shown); }, spool_);
    std::vector<Item> inner;
    try {
      inner = packed.list({allowance_.entries, skippable_}, hints_);
    } catch (const Error& error) {
      // A failed listing costs time too, so each one halves what the next may skip.
      skippable_.count /= 2;
      archive.refuse("was not opened: " + error.message());
      return std::nullopt;
    }
    const auto is_bare = [](const Item& item) {
      return item.kind == Item::Kind::folder && !is_clutter(item.path);
    };
    if (std::ranges::all_of(inner, is_bare)) {
      archive.refuse("is an archive with no work in it");
      return std::nullopt;
    }
    packed.unpack(allowance_.admit(inner));
    archive.repairs.push_back(printable_line(archive.name()) + " was unpacked.");
    for (Item& item : inner) {
      skippable_.count -= item.content->size.count;
      if (!item.content->failure.empty()) item.refuse("was not read: " + item.content->failure);
    }
    return inner;
  }

  const std::shared_ptr<Spool>& spool_;
  const NameHints& hints_;
  Allowance allowance_;
  Bytes skippable_{allowance_.size.count * most_allowances_skipped};
};

}  // namespace

std::vector<Item> Packed::list(const ArchiveLimits& limits, const NameHints& hints) {
  const std::vector<ArchiveEntry> entries = list_archive(open_(), limits);
  std::vector<std::string> names = transformed(entries, &ArchiveEntry::name);
  encoding_ = find_name_encoding(names, hints.expected, hints.encoding);
  std::vector<Item> items;
  std::set<std::string> clutter;
  for (size_t index = 0; index < entries.size(); ++index) {
    const std::string name = decode_name(names[index], encoding_.name);
    Item item = item_of_entry(entries[index], name);
    if (item.kind != Item::Kind::outside && is_junk(item.path)) continue;
    if (const std::string root(clutter_root(item.path));
        item.kind != Item::Kind::outside && root.ends_with('/')) {
      if (clutter.insert(root).second) items.push_back({Item::Kind::folder, root, root});
      continue;
    }
    item.content->entry = index;
    if (name != names[index]) {
      item.repairs.push_back(fmt::format("Names were read as {}.", encoding_.name));
    }
    items.push_back(std::move(item));
  }
  return items;
}

void Packed::unpack(const std::vector<Content*>& contents) const {
  std::map<size_t, Content*> wanted;
  for (Content* content : contents) {
    if (!content->spool) wanted[content->entry] = content;
  }
  std::optional<ArchiveReader> reader;
  size_t entries_read = 0;
  // A reader may be unusable after a damaged entry. Reopening the archive is slow, so the number of
  // restarts is limited.
  int restarts_left = 20;
  std::string failure;
  for (const auto& [entry, content] : wanted) {
    std::string bytes;
    try {
      if (!reader && restarts_left-- <= 0) throw Error(failure);
      if (!reader) {
        reader.emplace(open_());
        entries_read = 0;
      }
      for (; entries_read <= entry; ++entries_read) {
        if (!reader->next()) throw Error("the archive changed while it was read");
      }
      bytes = reader->read();
    } catch (const Error& error) {
      content->failure = failure = error.message();
      reader.reset();
      continue;
    }
    content->offset = spool_->append(bytes);
    content->size.count = bytes.size();
    content->spool = spool_;
  }
}

std::vector<Content*> Allowance::admit(std::vector<Item>& items) {
  std::vector<Item*> files;
  for (Item& item : items) {
    if (item.kind == Item::Kind::file && !is_hidden(item.path)) files.push_back(&item);
  }
  std::ranges::stable_sort(files, {}, [](const Item* file) { return file->content->size; });
  std::vector<Content*> admitted;
  for (Item* file : files) {
    if (entries == 0 || file->content->size > size) {
      file->refuse(fmt::format("is beyond the {} and {} that are unpacked for one student",
                               to_string(whole_size), count_of(whole_entries, "file")));
      continue;
    }
    --entries;
    size.count -= file->content->size.count;
    admitted.push_back(file->content.get());
  }
  return admitted;
}

void open_archives(std::vector<Item>& items, const std::shared_ptr<Spool>& spool,
                   const NameHints& hints, Allowance allowance) {
  ArchiveOpener opener(spool, hints, allowance);
  for (Item& item : std::exchange(items, {})) opener.add(std::move(item), 0, items);
}

}  // namespace judge::classroom
