#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/archive/archive.hpp"
#include "base/archive/name_encoding.hpp"
#include "classroom/download/item.hpp"

namespace judge::classroom {

/// How to read names that are not UTF-8.
struct NameHints {
  /// The value of --name-encoding, or empty.
  std::string encoding;
  /// Texts that the names probably hold: those of the roster.
  std::vector<std::string> expected;
};

/// An archive that is listed first, so that only what is within the limits need be unpacked.
class Packed {
 public:
  Packed(std::function<ArchiveReader()> open, std::shared_ptr<Spool> spool)
      : open_(std::move(open)), spool_(std::move(spool)) {}

  /// Lists the entries, without junk and the contents of clutter. Throws if the archive is damaged
  /// or exceeds the limits.
  std::vector<Item> list(const ArchiveLimits& limits, const NameHints& hints);
  const Encoding& encoding() const { return encoding_; }

  /// Unpacks these entries in one pass. An entry that is damaged gets its `failure` set.
  void unpack(const std::vector<Content*>& contents) const;

 private:
  std::function<ArchiveReader()> open_;
  std::shared_ptr<Spool> spool_;
  Encoding encoding_;
};

/// What may still be unpacked for one upload.
struct Allowance {
  Bytes whole_size = mib(256);
  std::size_t whole_entries = 20'000;
  Bytes size = whole_size;
  std::size_t entries = whole_entries;

  /// Returns the files that fit, smallest first, and marks the others as refused.
  std::vector<Content*> admit(std::vector<Item>& items);
};

/// Replaces each archive among the items by a folder of its files, or refuses it.
void open_archives(std::vector<Item>& items, const std::shared_ptr<Spool>& spool,
                   const NameHints& hints, Allowance allowance = {});

}  // namespace judge::classroom
