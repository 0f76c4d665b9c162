#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"

namespace judge::engine {

/// A program's files, in memory.
struct Submission {
  /// Sorted by name.
  std::vector<File> files;
  /// Empty unless they are stated.
  std::string language;
  std::string entry_point;
  /// What was left out or changed while reading.
  std::vector<std::string> notes;
  /// Why the files cannot be a program, such as their size. The verdict is then CE.
  std::string refusal;
  /// The submission's path with links resolved. It is set only if the submission may be one of a
  /// package's own solutions.
  fs::path path;
};

constexpr Bytes largest_submission = mib(64);
constexpr std::size_t most_submission_files = 2000;
constexpr std::size_t deepest_submission_folder = 32;

enum class Links { skip, follow };

/// Reads a file, or a folder without its hidden entries. `links` is about links inside a folder.
/// Throws if something cannot be read.
Submission read_submission(const fs::path& path, Links links = Links::skip);

Digest hash_files(const std::vector<File>& files);

}  // namespace judge::engine

namespace judge {
using engine::Submission;
}  // namespace judge
