#include "classroom/git/git_folders.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace judge::classroom {
namespace {

TEST(GitFolders, NameAPointerFileThatIsTooLarge) {
  const test::Scratch scratch;
  const fs::path folder = fs::canonical(scratch.path());
  scratch.write(".git/objects/info/alternates", std::string(64 << 10, '#'));
  EXPECT_EQ(find_git_folders(folder / ".git", folder).objects.size(), 1);
  scratch.write(".git/objects/info/alternates", std::string((64 << 10) + 1, '#'));
  EXPECT_THAT(test::error_of([&] { find_git_folders(folder / ".git", folder); }),
              testing::HasSubstr("'alternates' of more than 64 KiB"));
}

}  // namespace
}  // namespace judge::classroom
