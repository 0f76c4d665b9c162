#include "tests/support/scratch.hpp"

#include "base/error.hpp"

namespace judge::test {

fs::path source_folder() { return JUDGE_SOURCE_DIR; }
fs::path binary_folder() { return JUDGE_BINARY_DIR; }

fs::path Scratch::write(const fs::path& name, std::string_view content) const {
  write_file(path() / name, content);
  return path() / name;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace judge::test
