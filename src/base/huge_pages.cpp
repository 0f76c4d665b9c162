#include "base/huge_pages.hpp"

#include <sys/mman.h>

namespace judge::inline base {

void reserve_on_huge_pages(std::string& text, size_t size) {
  constexpr size_t huge_page = 2 << 20;
  if (size <= text.capacity()) return;
  text.reserve(size);
  void* start = text.data();
  // This is only advice, so it does not matter if the kernel refuses it.
  if (size >= 2 * huge_page && std::align(huge_page, huge_page, start, size) != nullptr) {
    ::madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
  }
}

}  // namespace judge::inline base
