#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "classroom/download/item.hpp"
#include "classroom/download/site_name.hpp"
#include "classroom/match/file_names.hpp"

namespace judge::classroom {

struct ClassRoot {
  Layout layout = Layout::folders;
  /// The folder that the students are in: empty, or ending in a slash.
  std::string path;
  /// Each source file in the folder is one student's work, and is named after them.
  bool is_flat = false;
};

/// Tells the layout, looking below folders that only enclose the class. Throws, naming `where`, if
/// the `forced` layout is not there or if there seem to be several classes. `any_source` is as in
/// MatchRules.
ClassRoot find_class_root(const std::vector<Item>& items, const FileNames& names,
                          std::optional<Layout> forced, bool any_source, const Location& where);

/// One student for each folder or archive in the root, and for each source if it is flat.
std::vector<Portfolio> read_student_folders(const Children& children, const ClassRoot& place,
                                            const FileNames& names, std::vector<Remark>& unmatched);

/// Whether the children of one folder are laid out as a course site or Lemon lays them out.
bool looks_like(Layout layout, const Children& children);

/// Makes the files readable, if they are still in the class's archive.
using Fetch = std::function<void(const std::vector<Content*>&)>;

/// The students of a Canvas, Moodle or Blackboard download, whose files' names say who they are.
/// `root` is the path of the children's folder. Remarks go to `found`.
std::vector<Portfolio> read_named_download(const Children& children, const std::string& root,
                                           const Fetch& fetch, Class& found,
                                           const KnownPeople& known = {});

constexpr std::string_view gradescope_metadata = "submission_metadata.yml";

std::vector<Portfolio> read_gradescope_download(const Children& children, const std::string& root,
                                                const Fetch& fetch, Class& found);

}  // namespace judge::classroom
