#include "package/tree.hpp"

#include <algorithm>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::package {
namespace {

bool is_legal_name(std::string_view name) {
  const auto is_legal = [](char c) {
    return is_digit(c) || is_ascii_letter(c) || c == '_' || c == '.' || c == '-';
  };
  return !name.starts_with('.') && !name.starts_with('-') && std::ranges::all_of(name, is_legal);
}

}  // namespace

std::string shown_path(const fs::path& path) { return printable_line(display_path(path)); }

const PackageTree::Entry* PackageTree::Listing::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(entries, name, {}, &Entry::name);
  return found != entries.end() && found->name == name ? &*found : nullptr;
}

std::vector<std::string> PackageTree::Listing::misnamed() const {
  std::vector<std::string> names = ignored;
  std::erase_if(names, [](const std::string& name) {
    return name.starts_with('.') || name.starts_with("~$") || name.ends_with('~') ||
           name.ends_with('#') || name.ends_with(".disabled") || name.ends_with(":Zone.Identifier");
  });
  return names;
}

PackageTree::Entry PackageTree::inspect(const fs::directory_entry& entry) const {
  const fs::path& path = entry.path();
  std::error_code failure;
  if (entry.is_symlink(failure)) {
    const fs::path target = fs::canonical(path, failure);
    if (failure)
      throw Error({shown_path(path)}, "this link leads nowhere", "Mend it or remove it.");
    if (!is_within(target, root_)) {
      throw Error({shown_path(path)}, "this link leaves the package",
                  "Replace it with a copy of what it points to.");
    }
    if (is_within(fs::canonical(path.parent_path()), target)) {
      throw Error({shown_path(path)}, "this link leads to a folder that holds it", "Remove it.");
    }
  }
  const bool is_folder = entry.is_directory(failure);
  if (!is_folder && !entry.is_regular_file(failure)) {
    throw Error({shown_path(path)}, "this is neither a regular file nor a folder", "Remove it.");
  }
  return {path.filename().string(), path, is_folder};
}

std::vector<fs::directory_entry> PackageTree::read_folder(const fs::path& folder) {
  // A few links between folders are enough to make billions of paths.
  constexpr size_t most_entries = 1'000'000;
  std::vector<fs::directory_entry> entries = list_folder(folder);
  entries_read_ += entries.size();
  if (entries_read_ > most_entries) {
    throw Error({shown_path(root_)}, "this package has more than a million files",
                "Look for links between its folders.");
  }
  return entries;
}

std::optional<PackageTree::Entry> PackageTree::find(const fs::path& relative) const {
  Entry found{.path = root_, .is_folder = true};
  for (const fs::path& name : relative) {
    const fs::path path = found.path / name;
    std::error_code failure;
    if (fs::symlink_status(path, failure).type() == fs::file_type::not_found) return std::nullopt;
    if (failure) {
      errno = failure.value();
      throw_errno("read " + path.string());
    }
    found = inspect(fs::directory_entry(path, failure));
  }
  return found;
}

std::optional<PackageTree::Entry> PackageTree::find_folder(const fs::path& relative) const {
  std::optional<Entry> found = find(relative);
  return found && found->is_folder ? found : std::nullopt;
}

std::optional<PackageTree::Entry> PackageTree::find_in_any_case(const fs::path& relative) const {
  std::optional<Entry> found = Entry{.path = root_, .is_folder = true};
  for (const fs::path& name : relative) {
    if (!found || !found->is_folder) return std::nullopt;
    const fs::path folder = found->path;
    found = find((folder / name).lexically_relative(root_));
    if (found) continue;
    for (const fs::directory_entry& entry : list_folder(folder)) {
      if (to_lower(entry.path().filename().native()) == to_lower(name.native()))
        found = inspect(entry);
    }
  }
  return found;
}

std::optional<PackageTree::Entry> PackageTree::find_named(const std::string& name,
                                                          const Location& where) const {
  const auto [path, leaves] = path_in_archive(name);
  if (leaves) {
    throw Error(where, "'" + printable_line(name) + "' lies outside the package",
                "Copy the file into the package, and name it from there.");
  }
  std::optional<Entry> found = find_in_any_case(path);
  if (found && found->is_folder) found.reset();
  return found;
}

std::vector<PackageTree::Entry> PackageTree::list_visible(const fs::path& folder) {
  std::vector<Entry> entries;
  for (const fs::directory_entry& entry : read_folder(folder)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && !is_system_litter(name)) entries.push_back(inspect(entry));
  }
  return entries;
}

PackageTree::Listing PackageTree::list(const fs::path& folder) {
  Listing listing;
  for (const fs::directory_entry& entry : read_folder(folder)) {
    std::string name = entry.path().filename().string();
    if (is_legal_name(name)) {
      listing.entries.push_back(inspect(entry));
    } else {
      listing.ignored.push_back(std::move(name));
    }
  }
  return listing;
}

std::vector<PackageTree::Entry> PackageTree::entries_of(const fs::path& relative) {
  const std::optional<Entry> folder = find_folder(relative);
  return folder ? list(folder->path).entries : std::vector<Entry>();
}

std::vector<fs::path> PackageTree::check_contents(const Entry& entry) {
  if (!entry.is_folder) return {entry.path};
  std::vector<fs::path> files;
  for (const fs::directory_entry& child : read_folder(entry.path)) {
    // Editors leave dangling links as locks, under names such as ".#checker.cpp".
    const bool is_legal = is_legal_name(child.path().filename().native());
    if (!is_legal && !path_exists(child.path())) continue;
    const std::vector<fs::path> below = check_contents(inspect(child));
    if (is_legal) append(files, below);
  }
  return files;
}

}  // namespace judge::package
