#include "generators/recipe/lock.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::gen {
namespace {

constexpr std::string_view format_prefix = "# format: ";
constexpr std::string_view sources_prefix = "# sources: ";
constexpr size_t hash_digits = 64;

bool is_data_path(std::string_view path) {
  return (path.starts_with("data/secret/") || path.starts_with("data/sample/")) &&
         !contains(path, "/.") && !contains(path, '\0');
}

}  // namespace

Lock Lock::parse(const std::string& text, const std::string& file) {
  const std::string remedy = "Restore the file, or delete it and run 'judge gen'.";
  Lock lock;
  bool has_format = false;
  int number = 0;
  for (const std::string& raw : split_lines(decode_data(text).text)) {
    const std::string_view line = trim(raw);
    ++number;
    if (line.starts_with(format_prefix)) {
      const std::string_view format = line.substr(format_prefix.size());
      has_format = format == "1";
      if (!has_format) {
        throw Error({file, number}, fmt::format("unknown format {}", printable_line(format, 20)),
                    "Use the newer judge that wrote this file.");
      }
    }
    if (line.starts_with(sources_prefix)) lock.sources = line.substr(sources_prefix.size());
    if (line.empty() || line.starts_with('#')) continue;
    if (line.find_first_not_of("0123456789abcdef") != hash_digits ||
        line.substr(hash_digits, 2) != "  " || !is_data_path(line.substr(hash_digits + 2))) {
      throw Error({file, number}, "expected a SHA-256 and the path of a test", remedy);
    }
    lock.files.emplace(line.substr(hash_digits + 2), line.substr(0, hash_digits));
  }
  if (!has_format) throw Error({file, 1}, "this is not a lock file of judge", remedy);
  return lock;
}

std::string Lock::text() const {
  std::string all =
      fmt::format("# Written by judge gen. Commit it, and do not edit it.\n{}1\n{}{}\n",
                  format_prefix, sources_prefix, sources);
  for (const auto& [path, hash] : files) all += fmt::format("{}  {}\n", hash, path);
  return all;
}

}  // namespace judge::gen
