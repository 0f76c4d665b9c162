#pragma once

#include <vector>

#include "classroom/download/item.hpp"
#include "course/course.hpp"

namespace judge::classroom {

/// Everything below a class's folder on disk, but for junk, the inside of hidden folders and
/// clutter, the packages and our own results. No link is followed.
std::vector<Item> list_class_folder(const fs::path& root,
                                    const std::vector<CourseProblem>& problems, const fs::path& out,
                                    std::vector<Remark>& unmatched);

/// Replaces each link by what it leads to if that is within `folder`, and refuses it otherwise.
void follow_links(std::vector<Item>& items, const fs::path& folder);

}  // namespace judge::classroom
