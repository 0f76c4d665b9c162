#include <fmt/core.h>

#include <set>

#include "base/archive/archive.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/download/downloads.hpp"

namespace judge::classroom {
namespace {

/// Where the "(2)" at the end of the stem starts, or else its end.
size_t copy_number_start(const std::string& stem) {
  const size_t size = stem.size();
  return size > 3 && stem[size - 3] == '(' && is_digit(stem[size - 2]) ? size - 3 : size;
}

class RootFinder {
 public:
  RootFinder(const std::vector<Item>& items, const FileNames& names)
      : items_(items), names_(names) {}

  /// The folders in `prefix` that hold something that could be judged.
  std::vector<std::string> busy_folders(const std::string& prefix) const {
    std::vector<std::string> busy;
    for (const auto& [name, items] : children_of(items_, prefix)) {
      if (name.ends_with('/') && holds_work(items)) busy.push_back(prefix + name);
    }
    return busy;
  }

  /// The top folder, and the chain of folders below it as long as only one at each level has work.
  std::vector<std::string> enclosing_folders() const {
    std::vector<std::string> chain = {""};
    for (auto busy = busy_folders(""); busy.size() == 1; busy = busy_folders(chain.back())) {
      chain.push_back(busy.front());
    }
    return chain;
  }

  /// Whether the subfolders belong to several students, and are not the parts of one student's
  /// work.
  bool holds_students(const std::string& prefix, bool needs_names) const {
    constexpr std::string_view parts_of_a_project[] = {"src/",     "test/",  "tests/", "lib/",
                                                       "include/", "build/", "bin/",   "old/",
                                                       "backup/",  "main/"};
    if (holds_a_problem_each(prefix)) return false;
    std::map<size_t, int> holders;
    for (const auto& [name, items] : children_of(items_, prefix)) {
      if (holds_work(items) && names_.problem_of_entry(name)) return false;
      const bool holds_files = name.ends_with('/') || archive_stem(name);
      if (!holds_files || contains(parts_of_a_project, to_lower(name))) continue;
      std::set<size_t> problems = problems_named(items, prefix.size() + name.size());
      if (!needs_names && problems.empty() && holds_work(items)) problems.insert(0);
      for (const size_t problem : problems) ++holders[problem];
    }
    return std::ranges::any_of(holders, [](const auto& each) { return each.second > 1; });
  }

  /// Whether the folder is ada.py, bo.py and so on, with at least `fewest` such files. A file that
  /// is named main or after a problem makes it one student's work instead.
  bool holds_a_file_each(const std::string& prefix, size_t fewest) const {
    size_t sources = 0;
    std::set<std::string> stems;
    std::set<std::string> lone_headers;
    for (const auto& [name, items] : children_of(items_, prefix)) {
      if (name.ends_with('/') || !names_.may_be_work(name) || !holds_work(items)) continue;
      if (names_.problem_of(name) || to_lower(name).starts_with("main.")) return false;
      (names_.is_header(name) ? lone_headers : stems).insert(fs::path(name).stem());
      if (!names_.is_header(name)) ++sources;
    }
    sources += lone_headers.size() - std::erase_if(stems, [&](const std::string& stem) {
                 return lone_headers.contains(stem);
               });
    return sources >= fewest && sources > busy_folders(prefix).size();
  }

 private:
  /// Whether it is hw1_sum/, hw1_max/ and so on, where students would be ada_sum/ and bo_sum/.
  bool holds_a_problem_each(const std::string& prefix) const {
    std::set<size_t> problems;
    for (const auto& [name, items] : children_of(items_, prefix)) {
      if ((!name.ends_with('/') && !archive_stem(name)) || !holds_work(items)) continue;
      const std::vector<size_t> held = names_.problems_in(name);
      if (held.size() != 1 || !problems.insert(held.front()).second) return false;
    }
    return !problems.empty();
  }

  bool holds_work(const std::vector<const Item*>& items) const {
    return std::ranges::any_of(items, [&](const Item* item) {
      const std::string name = item->name();
      return !is_set_aside(item->path) &&
             (item->kind == Item::Kind::unreadable || names_.may_be_work(name) ||
              archive_stem(name) || name == gradescope_metadata || name.ends_with("text.html") ||
              names_.problem_of(name));
    });
  }

  std::set<size_t> problems_named(const std::vector<const Item*>& items, size_t start) const {
    std::set<size_t> problems;
    for (const Item* item : items) {
      for (const std::string& part : split(item->path.substr(start), '/')) {
        if (const auto problem = names_.problem_of(part)) problems.insert(*problem);
      }
    }
    return problems;
  }

  const std::vector<Item>& items_;
  const FileNames& names_;
};

}  // namespace

ClassRoot find_class_root(const std::vector<Item>& items, const FileNames& names,
                          std::optional<Layout> forced, bool any_source, const Location& where) {
  const RootFinder finder(items, names);
  const bool is_flat = any_source && finder.holds_a_file_each("", 1);
  if (forced == Layout::folders) return {.is_flat = is_flat};
  const std::vector<std::string> chain = finder.enclosing_folders();
  for (const std::string& prefix : chain) {
    const Children children = children_of(items, prefix);
    for (const Layout layout :
         {Layout::gradescope, Layout::moodle, Layout::blackboard, Layout::canvas, Layout::lemon}) {
      if (forced.value_or(layout) != layout) continue;
      if (layout == Layout::lemon && forced && children.contains("source/"))
        return {layout, prefix + "source/"};
      if (!looks_like(layout, children)) continue;
      return {layout, prefix + (layout == Layout::lemon ? "source/" : "")};
    }
  }
  if (forced && forced != Layout::gradescope) {
    return {*forced, children_of(items, "").size() == 1 ? chain.back() : ""};
  }
  if (forced) {
    throw Error(where, fmt::format("there is no {} in here", gradescope_metadata),
                "Give the whole export, or leave out --layout.");
  }
  if (is_flat) return {.is_flat = true};
  // With fewer files than this, an enclosing folder is as likely to be one student's as a class.
  constexpr size_t fewest_enclosed_files = 3;
  for (const std::string& prefix : chain) {
    if (any_source && finder.holds_a_file_each(prefix, fewest_enclosed_files)) {
      return {.path = prefix, .is_flat = true};
    }
    if (!prefix.empty() && finder.holds_students(prefix, false)) return {.path = prefix};
    // If this level holds students, some as archives, it is the class. Its only folder is then one
    // student's, whatever that holds.
    if (finder.holds_students(prefix, false)) break;
  }
  const std::vector<std::string> busy = finder.busy_folders("");
  const auto is_a_class = [&](const std::string& folder) {
    return finder.holds_students(folder, true);
  };
  if (busy.size() > 1 && std::ranges::all_of(busy, is_a_class)) {
    throw Error(where,
                fmt::format("each folder in here ({}) seems to hold a class of its own",
                            printable_line(join(busy, ", "), 100)),
                "Give one of them, or --layout folders if each is one student's.");
  }
  return {};
}

std::vector<Portfolio> read_student_folders(const Children& children, const ClassRoot& place,
                                            const FileNames& names,
                                            std::vector<Remark>& unmatched) {
  const std::string& root = place.path;
  std::map<std::string, Portfolio> by_id;
  for (const auto& [name, items] : children) {
    std::optional<std::string> owner = archive_stem(name);
    const bool is_folder = name.ends_with('/');
    if (place.is_flat && !is_folder && (names.language(name) != nullptr || names.is_header(name))) {
      // "ada (1).py" is a copy, but s-1.py and s-2.py are two students.
      owner = fs::path(names.with_one_extension(name)).stem();
      if (owner->ends_with(')')) owner = trim(owner->substr(0, copy_number_start(*owner)));
    }
    if (name.starts_with('.')) {
      if (is_folder) unmatched.push_back({root + name, "a hidden folder is no student's"});
      if (!is_folder && owner) unmatched.push_back({root + name, "a hidden file is no student's"});
    } else if (is_clutter(name) || name == "venv/") {
      unmatched.push_back({root + name, "taken for a backup, a build or libraries"});
    } else if (items.front()->kind == Item::Kind::link) {
      unmatched.push_back({root + name, "a link is not followed; put a copy in its place"});
    } else if (!is_folder && !owner) {
      unmatched.push_back({root + name, "not in a student's folder"});
    } else {
      const std::string id = owner.value_or(name.substr(0, name.size() - 1));
      Portfolio& portfolio = by_id[id];
      portfolio.student = {.id = id, .name = id};
      portfolio.uploads.resize(1);
      for (Item& item : items_below(items, root.size() + (is_folder ? name.size() : 0))) {
        if (item.path.empty()) portfolio.folder = item.content->file;
        portfolio.uploads[0].items.push_back(std::move(item));
      }
    }
  }
  return portfolios_in(std::move(by_id));
}

}  // namespace judge::classroom
