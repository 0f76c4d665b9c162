#include "generators/schema/parse/options.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::gen {

Options::Options(Yaml map, const std::vector<std::string_view>& spellings) : map_(std::move(map)) {
  for (const auto& [key, value] : map_.entries()) {
    const std::string written = replace_all(key.text(), "-", "_");
    std::string documented;
    for (const std::string_view each : spellings) {
      const std::vector<std::string> variants = split_words(each);
      if (contains(variants, written)) documented = variants.front();
    }
    keys_.push_back(documented);
  }
}

bool Options::has(std::string_view key) const { return contains(keys_, key); }

Yaml Options::operator[](std::string_view key) const {
  const auto found = std::ranges::find(keys_, key);
  if (found == keys_.end()) return map_[key];
  return map_.entries()[static_cast<size_t>(found - keys_.begin())].value;
}

Yaml Options::required(std::string_view key) const {
  return has(key) ? (*this)[key] : map_.required(key);
}

bool Options::flag(std::string_view key, bool otherwise) const {
  return has(key) ? (*this)[key].boolean() : otherwise;
}

void Options::allow(const std::vector<std::string>& keys, std::string_view what) const {
  for (size_t i = 0; i < keys_.size(); ++i) {
    const auto& [key, value] = map_.entries()[i];
    if (keys_[i].empty()) {
      key.fail(
          fmt::format("unknown key '{}' for {}", printable_line(key.text(), 60), what),
          contains(key.text(), ':') ? "Put a space after the colon." : suggest(key.text(), keys));
    }
    // The constructor cannot check for this, because it is also given whole lines, where `size` and
    // `count` may be the names of two fields.
    if (std::ranges::find(keys_, keys_[i]) - keys_.begin() != static_cast<std::ptrdiff_t>(i)) {
      key.fail(
          fmt::format("'{}' is another name for '{}', which is given twice", key.text(), keys_[i]),
          "Remove one of the two.");
    }
    if (!contains(keys, keys_[i])) {
      key.fail(fmt::format("'{}' does not apply to {}", key.text(), what),
               fmt::format("The keys here are {}.", join(keys, ", ")));
    }
    if (!value) {
      key.fail(fmt::format("'{}' has no value", key.text()),
               "Give it one. If it starts with #, quote it: YAML takes that for a comment. Quote a "
               "comma too.");
    }
  }
}

}  // namespace judge::gen
