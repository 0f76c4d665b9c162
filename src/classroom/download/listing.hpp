#pragma once

#include <vector>

#include "classroom/download/item.hpp"
#include "course/course.hpp"

namespace judge::classroom {

/// Lists everything below a class's folder on disk, and follows no link. It leaves out junk, the
/// contents of hidden folders and of clutter, problem packages, and judge's own results.
std::vector<Item> list_class_folder(const fs::path& root,
                                    const std::vector<CourseProblem>& problems, const fs::path& out,
                                    std::vector<Remark>& unmatched);

/// Replaces each link by what it leads to if that is within `folder`, and refuses it otherwise.
void follow_links(std::vector<Item>& items, const fs::path& folder);

}  // namespace judge::classroom
