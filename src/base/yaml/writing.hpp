#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/yaml/yaml.hpp"

namespace judge::inline base {

/// A YAML value that is being put together, to be written by yaml-cpp's emitter. It starts as an
/// empty map. Texts are always quoted, so that no reader takes one for a number or a boolean.
class YamlDraft {
 public:
  YamlDraft() = default;
  YamlDraft(std::string text) : kind_(Kind::text), scalar_(std::move(text)) {}
  YamlDraft(const char* text) : YamlDraft(std::string(text)) {}
  template <typename Number>
  requires std::is_arithmetic_v<Number> YamlDraft(Number number)
      : kind_(Kind::bare), scalar_(fmt::format("{}", number)) {}
  YamlDraft(const std::vector<std::string>& texts);
  /// Copies a value that was read. Numbers and booleans that had no quotes stay without them.
  YamlDraft(const Yaml& read);

  /// A text that is written without quotes. YAML takes a date for a date only if it has none.
  static YamlDraft bare(std::string text);

  /// Finds the key's value, or adds the key at the end. Adding a key invalidates the references
  /// that earlier calls returned.
  YamlDraft& operator[](std::string_view key);
  bool operator==(const YamlDraft& other) const { return text() == other.text(); }

  /// The text of a whole file. Each key has a line of its own, and a list stays on one line.
  std::string text() const;

 private:
  enum class Kind { map, list, text, bare, null };
  struct Emitter;

  Kind kind_ = Kind::map;
  std::string scalar_;
  /// In a map, keys_[i] is the key of parts_[i]. A list has no keys.
  std::vector<std::string> keys_;
  std::vector<YamlDraft> parts_;
};

}  // namespace judge::inline base
