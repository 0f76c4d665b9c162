#include "engine/submission/submission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

/// Editors' files, build folders and installed libraries.
bool is_tool_litter(const fs::path& path) {
  const std::string name = path.filename();
  std::error_code unknown;
  return name.starts_with('.') || name == "__pycache__" || is_system_litter(name) ||
         is_build_folder(name) || fs::exists(path / "pyvenv.cfg", unknown) ||
         fs::exists(path / "CACHEDIR.TAG", unknown);
}

class SubmissionReader {
 public:
  explicit SubmissionReader(Links links) : links_(links) {}

  void add_file(const fs::path& path, const std::string& name) {
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    total_.count += unknown ? 0 : size;
    if (total_ > largest_submission) {
      refuse(fmt::format("is larger than {}", to_string(largest_submission)));
    } else if (submission_.files.size() == most_submission_files) {
      refuse(fmt::format("holds more than {}", count_of(most_submission_files, "file")));
    } else {
      submission_.files.push_back({name, read_file(path)});
    }
  }

  void add_folder(const fs::path& folder, const std::string& prefix, size_t depth) {
    if (depth > deepest_submission_folder) return refuse("has folders that are nested too deeply");
    for (const fs::directory_entry& entry : list_folder(folder)) {
      const std::string own_name = entry.path().filename();
      if (!submission_.refusal.empty() || is_tool_litter(entry.path())) continue;
      const std::string name = prefix + own_name;
      std::error_code unknown;
      if (links_ == Links::skip && entry.is_symlink(unknown)) {
        leave_out(name, "a link");
      } else if (entry.is_directory(unknown)) {
        add_folder(entry.path(), name + "/", depth + 1);
      } else if (entry.is_regular_file(unknown)) {
        add_file(entry.path(), name);
      } else {
        leave_out(name, "not a regular file");
      }
    }
  }

  Submission finish() {
    std::ranges::sort(submission_.files, {}, &File::name);
    if (!submission_.refusal.empty()) submission_.files.clear();
    return std::move(submission_);
  }

 private:
  void refuse(const std::string& reason) { submission_.refusal = "the submission " + reason; }

  void leave_out(const std::string& name, std::string_view what) {
    submission_.notes.push_back(
        fmt::format("{} is {}, and was left out.", printable_line(name), what));
  }

  Links links_;
  Submission submission_;
  Bytes total_;
};

}  // namespace

Submission read_submission(const fs::path& path, Links links) {
  SubmissionReader reader(links);
  std::error_code unknown;
  if (fs::is_directory(path, unknown)) {
    reader.add_folder(path, "", 0);
  } else {
    reader.add_file(path, path.filename());
  }
  return reader.finish();
}

Digest hash_files(const std::vector<File>& files) {
  if (files.empty()) return {};
  Hasher hasher;
  for (const File& file : files) hasher.add(file.name).add(file.content);
  return hasher.finish();
}

}  // namespace judge::engine
