#include "language/own_sanitizers.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace judge::language {
namespace {

/// Adds options around the variable's value. If an option is given twice the later value holds, so
/// `before` gives defaults and `after` overrules.
void surround_options(Language& language, const std::string& variable, const std::string& before,
                      const std::string& after) {
  const std::string start = variable + "=";
  auto entry = std::ranges::find_if(
      language.environment, [&](const std::string& each) { return each.starts_with(start); });
  if (entry == language.environment.end()) entry = language.environment.insert(entry, start);
  entry->insert(start.size(), before).append(after);
}

}  // namespace

bool asks_for_leak_checker(const Language& language) {
  return std::ranges::any_of(language.compile, [](const std::string& word) {
    return word.starts_with("-fsanitize=") && (contains(word, "address") || contains(word, "leak"));
  });
}

void fit_sanitizers_to_sandbox(Language& language) {
  if (!asks_for_leak_checker(language)) return;
  // The leak checker needs ptrace, which the sandbox refuses. AddressSanitizer reads LSAN_OPTIONS
  // after ASAN_OPTIONS, so this also overrules a detect_leaks there.
  surround_options(language, "LSAN_OPTIONS", "", ":detect_leaks=0");
  // By default AddressSanitizer holds back 256 MB of freed memory, which counts against the limit.
  surround_options(language, "ASAN_OPTIONS", "quarantine_size_mb=8:", "");
}

}  // namespace judge::language
