#include "classroom/download/listing.hpp"

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/feedback.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {
namespace {

constexpr std::ptrdiff_t deepest_listed_folder = 40;

void describe_file(Item& item, const fs::directory_entry& entry) {
  std::error_code unknown;
  item.content->file = entry.path();
  if (entry.is_symlink(unknown)) {
    item.kind = Item::Kind::link;
  } else if (!entry.is_regular_file(unknown) && !unknown) {
    item.refuse("is not a regular file");
  } else if (const std::uintmax_t size = entry.file_size(unknown); !unknown) {
    item.content->size.count = size;
    if (item.content->size > engine::largest_submission) {
      item.refuse("is larger than " + to_string(engine::largest_submission));
    }
  }
}

bool holds_only_results(const fs::path& folder) {
  constexpr std::string_view names[] = {"sources", "feedback",   "staff",
                                        "shares",  "index.html", "results.json"};
  std::error_code failure;
  for (fs::directory_iterator at(folder, failure), end; !failure && at != end;
       at.increment(failure)) {
    const std::string name = at->path().filename();
    if (!contains(names, name) && !name.ends_with(".csv") && !name.ends_with(feedback_zip_ending) &&
        !is_hidden(name))
      return false;
  }
  return !failure;
}

using FolderFilter = std::function<bool(const fs::path& folder, const Item& item)>;

void add_folder_items(const fs::path& folder, Item self, const FolderFilter& is_wanted,
                      std::vector<Item>& items) {
  self.kind = Item::Kind::folder;
  self.content->file = folder;
  std::vector<fs::directory_entry> entries;
  try {
    if (std::ranges::count(self.path, '/') > deepest_listed_folder) {
      self.refuse("is nested too deeply");
    } else if (!is_set_aside(self.path)) {
      entries = list_folder(folder);
    }
  } catch (const Error& error) {
    if (self.path.empty()) throw;
    self.kind = Item::Kind::unreadable;
    self.content->failure = printable_line(error.message());
  }
  items.push_back(self);
  for (const fs::directory_entry& entry : entries) {
    std::error_code unknown;
    const bool is_folder = !entry.is_symlink(unknown) && entry.is_directory(unknown);
    const std::string name = entry.path().filename().string() + (is_folder ? "/" : "");
    if (is_junk(name)) continue;
    Item item{.path = self.path + name, .shown = self.shown + name};
    if (!is_folder) {
      describe_file(item, entry);
      items.push_back(std::move(item));
    } else if (is_wanted(entry.path(), item)) {
      add_folder_items(entry.path(), std::move(item), is_wanted, items);
    }
  }
}

}  // namespace

std::vector<Item> list_class_folder(const fs::path& root,
                                    const std::vector<CourseProblem>& problems, const fs::path& out,
                                    std::vector<Remark>& unmatched) {
  std::error_code ignored;
  std::vector<fs::path> packages;
  packages.reserve(problems.size());
  for (const CourseProblem& problem : problems) {
    packages.push_back(fs::weakly_canonical(problem.path, ignored));
  }
  const fs::path results = fs::weakly_canonical(fs::absolute(out), ignored);
  const auto is_wanted = [&](const fs::path& folder, const Item& item) {
    if (std::ranges::any_of(packages, [&](const auto& path) { return is_within(path, folder); })) {
      unmatched.push_back({item.shown, "holds a problem package, so it is no student's"});
      return false;
    }
    const bool is_out = is_within(folder, results) && !is_within(root, results);
    if (is_out && holds_only_results(folder)) return false;
    const bool is_earlier_out = folder.parent_path() == root &&
                                path_exists(folder / "sources/.judge") &&
                                path_exists(folder / "results.json") && holds_only_results(folder);
    if (!is_out && !is_earlier_out) return true;
    unmatched.push_back(
        {item.shown, is_out ? "is the folder for the results, so it is no student's"
                            : "holds the results of a grading, so it is no student's"});
    return false;
  };
  std::vector<Item> items;
  add_folder_items(root, {}, is_wanted, items);
  return items;
}

void follow_links(std::vector<Item>& items, const fs::path& folder) {
  // Links to folders could multiply the listing.
  constexpr int most_folder_links = 20;
  int folder_links = 0;
  std::vector<Item> linked;
  for (Item& item : items) {
    if (item.kind != Item::Kind::link) continue;
    std::error_code failure;
    const fs::path target = fs::canonical(item.content->file, failure);
    if (failure) {
      item.refuse("is a link that leads nowhere");
    } else if (folder.empty() || !is_within(target, folder)) {
      item.refuse("is a link out of the student's folder, which is not followed");
    } else if (!fs::is_directory(target, failure)) {
      item.kind = Item::Kind::file;
      describe_file(item, fs::directory_entry(target, failure));
    } else if (is_within(item.content->file, target) || ++folder_links > most_folder_links) {
      item.refuse("is a link to a folder, which is not followed");
    } else {
      item.kind = Item::Kind::folder;
      add_folder_items(
          target, {.path = item.path + "/", .shown = item.shown + "/"},
          [](const fs::path&, const Item&) { return true; }, linked);
    }
  }
  for (Item& item : linked) {
    if (item.kind == Item::Kind::link) item.refuse("is a link behind a link");
    items.push_back(std::move(item));
  }
}

}  // namespace judge::classroom
