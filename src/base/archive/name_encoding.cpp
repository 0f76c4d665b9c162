#include "base/archive/name_encoding.hpp"

#include <algorithm>
#include <set>

#include "base/strings.hpp"

namespace judge::inline base {

Encoding find_name_encoding(const std::vector<std::string>& names,
                            const std::vector<std::string>& expected, const std::string& stated) {
  std::set<std::string> parts;
  for (const std::string& name : names) {
    for (std::string& part : split(name, '/')) {
      if (!is_utf8(part)) parts.insert(std::move(part));
    }
  }
  const auto count_names = [&](const std::string& text) {
    return std::ranges::count_if(expected, [&](const std::string& wanted) {
      return count_characters(wanted) < wanted.size() && contains(text, wanted);
    });
  };
  // The first line feed keeps a name from being taken for a byte order mark.
  return find_encoding("\n" + join({parts.begin(), parts.end()}, "\n") + "\n", stated, count_names);
}

std::string decode_name(const std::string& name, const std::string& encoding) {
  if (is_utf8(name)) return name;
  // Each part is decoded by itself, because a folder may have been named on one machine and its
  // files on another.
  std::vector<std::string> parts = split(name, '/');
  for (std::string& part : parts) {
    if (!is_utf8(part)) part = to_utf8(part, encoding).value_or(part);
  }
  return join(parts, "/");
}

}  // namespace judge::inline base
