#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::inline base {

/// An immutable YAML value that knows where it was written, so that every accessor can fail with
/// the file, the line and what was expected. Cheap to copy.
class Yaml {
 public:
  struct Entry;
  struct Node;

  /// Reads a file in any encoding. Duplicate keys, unclosed quotes and alias bombs are errors.
  static Yaml load(const std::filesystem::path& path);
  /// `file` is the name that errors show.
  static Yaml parse(const std::string& typed, const std::string& file);

  explicit Yaml(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

  /// False for a missing key and for null.
  explicit operator bool() const;
  bool is_scalar() const;
  bool is_list() const;
  bool is_map() const;
  /// Whether a scalar was written in quotes or as a block.
  bool is_quoted() const;
  /// Whether a list or map was written in brackets or braces.
  bool is_flow() const;

  /// Null counts as an empty list or map.
  const std::vector<Yaml>& items() const;
  const std::vector<Entry>& entries() const;
  /// If the key is missing, the result is a null value that has this map's location.
  Yaml operator[](std::string_view key) const;
  Yaml required(std::string_view key) const;
  /// Fails at the first key that is not in `known`, and suggests the nearest known one.
  void allow_keys(const std::vector<std::string>& known) const;

  const std::string& text() const;
  /// A list of scalars, or one scalar.
  std::vector<std::string> texts() const;
  bool boolean() const;
  std::int64_t integer() const;
  double number() const;
  /// These two require a unit, and a value above zero.
  Duration duration() const;
  Bytes bytes() const;

  const Location& where() const;
  [[noreturn]] void fail(const std::string& message, const std::string& remedy = {}) const;

 private:
  [[noreturn]] void fail_expecting(std::string_view expected, const std::string& remedy) const;

  std::shared_ptr<const Node> node_;
};

struct Yaml::Entry {
  Yaml key;
  Yaml value;
};

}  // namespace judge::inline base
