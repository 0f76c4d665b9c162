#include "package/constants.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::package {
namespace {

const std::string& constant_name(const Yaml& key) {
  const std::string& name = key.text();
  const auto is_legal = [](char c) { return c == '_' || is_digit(c) || is_ascii_letter(c); };
  if (name.empty() || is_digit(name[0]) || !std::ranges::all_of(name, is_legal)) {
    key.fail(fmt::format("'{}' cannot be a constant's name", printable_line(name, 60)),
             "Use letters, digits and _, with no digit first.");
  }
  return name;
}

}  // namespace

Constants read_constants(const Yaml& map) {
  Constants constants;
  for (const auto& [key, value] : map.entries()) {
    const std::string& name = constant_name(key);
    const std::string text = (value.is_map() ? value.required("value") : value).text();
    constants[name] = constants[name + ".value"] = text;
    if (!value.is_map()) continue;
    for (const auto& [variant, spelling] : value.entries()) {
      constants[name + "." + constant_name(variant)] = spelling.text();
    }
  }
  return constants;
}

std::string with_constants(std::string_view text, const Constants& constants) {
  if (constants.empty() || contains(text, '\0')) return std::string(text);
  const size_t largest = text.size() + largest_typed_file.count;
  std::string filled;
  for (size_t open = 0; (open = text.find("{{")) != std::string_view::npos;) {
    const size_t close = std::min(text.find_first_of("{}", open + 2), text.size());
    const auto found = constants.find(text.substr(open + 2, close - open - 2));
    if (found != constants.end() && text.substr(close).starts_with("}}")) {
      filled.append(text.substr(0, open)).append(found->second);
      text.remove_prefix(close + 2);
      if (filled.size() + text.size() > largest) {
        throw Error(fmt::format("the constant '{}' makes a file grow by more than {}", found->first,
                                to_string(largest_typed_file)),
                    "Shorten it in problem.yaml, or use it less often.");
      }
    } else {
      filled += text.substr(0, open + 1);
      text.remove_prefix(open + 1);
    }
  }
  return filled.append(text);
}

}  // namespace judge::package
