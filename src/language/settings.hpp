#pragma once

// Reading the kinds of value that the definitions of languages and of frameworks share.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::language {

/// Puts a map's values over those of a definition.
class SettingsReader {
 public:
  explicit SettingsReader(Yaml settings) : settings_(std::move(settings)) {}

  void take(const char* key, auto& field, const auto& read) {
    known_.emplace_back(key);
    if (const Yaml value = settings_[key]) field = std::invoke(read, value);
  }

  /// Fails at a key that was not asked for.
  void refuse_others() const { settings_.allow_keys(known_); }

 private:
  Yaml settings_;
  std::vector<std::string> known_;
};

/// A list, or one text that is split at spaces.
std::vector<std::string> read_words(const Yaml& value);
/// Reads a map of variables, and returns each as NAME=value.
std::vector<std::string> read_environment(const Yaml& value);
std::vector<File> read_support_files(const Yaml& value);

}  // namespace judge::language
