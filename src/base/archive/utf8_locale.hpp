#pragma once

#include <clocale>

namespace judge::inline base {

/// libarchive takes names to be in the thread's locale. It loses those that do not fit it when it
/// reads, and marks them as UTF-8 only under such a locale when it writes.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = ::uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { ::uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace judge::inline base
