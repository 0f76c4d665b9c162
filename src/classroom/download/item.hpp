#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/temporary.hpp"
#include "classroom/class.hpp"

namespace judge::classroom {

/// Where a file's bytes are: on disk, or in the spool once its archive is unpacked.
struct Content {
  fs::path file;
  /// Its place among the entries of its archive.
  std::size_t entry = 0;
  std::shared_ptr<const Spool> spool;
  std::uint64_t offset = 0;
  Bytes size;
  /// Why the file cannot be read. Empty if it can.
  std::string failure;

  /// Throws if the file cannot be read.
  std::string read() const;
};

/// One thing found in a class's folder or archive.
struct Item {
  /// An `outside` item has a name that leads out of its archive. An `unreadable` one could not be
  /// opened, and so may hold any work.
  enum class Kind { file, folder, link, refused, outside, unreadable };

  Kind kind = Kind::file;
  /// The path below the class's root, and later below the student's folder. A folder's path ends in
  /// a slash.
  std::string path;
  /// The path that reports show, which is always below the class's folder or archive.
  std::string shown;
  /// Why it is refused, worded to follow its name: "is a link".
  std::string refusal;
  std::shared_ptr<Content> content = std::make_shared<Content>();
  /// Grows with each upload, where the course site numbers them. Otherwise 0.
  std::uint64_t serial = 0;
  std::vector<std::string> repairs;

  void refuse(std::string reason);
  std::string name() const;
};

/// What a student handed in at one time.
struct Upload {
  std::optional<course::Timestamp> time;
  std::vector<Item> items;
  /// The id of the commit that the items are from. Empty if they are from no commit.
  std::string commit;
};

/// A student and their files, before those are matched to problems.
struct Portfolio {
  Student student;
  /// Oldest first.
  std::vector<Upload> uploads;
  /// The folder on disk that the student's links must stay in. Empty if there is none.
  fs::path folder;
};

std::vector<Portfolio> portfolios_in(std::map<std::string, Portfolio> by_id);

/// The items below `prefix`, by the next part of their paths. A folder's name ends in a slash.
using Children = std::map<std::string, std::vector<const Item*>>;
Children children_of(const std::vector<Item>& items, std::string_view prefix);

/// Copies of the items, with `size` bytes cut from the start of each path.
std::vector<Item> items_below(const std::vector<const Item*>& items, std::size_t size);

}  // namespace judge::classroom
