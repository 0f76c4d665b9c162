#pragma once

#include <cstddef>
#include <string>

namespace judge::inline base {

/// As text.reserve(size), asking for huge pages if that is large. Faulting in 50 MB a small page at
/// a time takes longer than reading, hashing or comparing it.
void reserve_on_huge_pages(std::string& text, std::size_t size);

}  // namespace judge::inline base
