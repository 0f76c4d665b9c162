#pragma once

#include <cstddef>
#include <string>

namespace judge::inline base {

/// Reserves room in the text, and asks for huge pages if the size is large. Faulting in 50 MB a
/// small page at a time takes longer than reading, hashing or comparing it.
void reserve_on_huge_pages(std::string& text, std::size_t size);

}  // namespace judge::inline base
