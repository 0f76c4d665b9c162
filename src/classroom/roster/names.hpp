#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/plain_words.hpp"
#include "base/strings.hpp"

namespace judge::classroom {

/// Two spellings of one name share a key: "Jane Doe", "DOE, Jane", "jane_doe" and "doejane".
std::vector<std::string> name_keys(std::string_view name);

/// A key for an id or an address. It ignores letter case, and the changes that a spreadsheet makes
/// to a number.
std::string id_key(std::string_view id);

/// Sorts by name, ignoring letter case and accents. Namesakes keep their order.
template <typename Named>
void sort_by_name(std::vector<Named>& people) {
  std::map<std::string, std::string> plain;
  for (const Named& each : people) plain[each.name] = join(plain_words(each.name), " ");
  std::ranges::stable_sort(people, [&](const Named& left, const Named& right) {
    return natural_less(plain.at(left.name), plain.at(right.name));
  });
}

}  // namespace judge::classroom
