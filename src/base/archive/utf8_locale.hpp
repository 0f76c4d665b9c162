#pragma once

#include <clocale>

namespace judge::inline base {

/// Puts this thread in a UTF-8 locale for as long as the object lives. libarchive assumes that
/// names are in the thread's locale. When it reads, it loses the names that the locale cannot
/// express. When it writes, it marks names as UTF-8 only if the locale is UTF-8.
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
