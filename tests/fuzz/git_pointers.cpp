// The bytes are a student's .git file, a `commondir` file and a file of alternates, with bars
// between them.

#include <fstream>

#include "base/temporary.hpp"
#include "classroom/git/git_folders.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {

void git_pointers(std::string_view bytes) {
  static const TempFolder class_folder;
  const fs::path own = fs::canonical(class_folder.path()) / "ada";
  for (const char* folder : {"git/objects/info", "more/objects", "../bo/objects"}) {
    fs::create_directories(own / folder);
  }
  const auto [pointer, rest] = cut(bytes, "|");
  const auto [common, alternates] = cut(rest, "|");
  std::ofstream(own / ".git") << pointer;
  std::ofstream(own / "git/commondir") << common;
  std::ofstream(own / "git/objects/info/alternates") << alternates;
  succeeds([&] {
    classroom::GitFolders found = classroom::find_git_folders(own / ".git", own);
    found.objects.push_back(found.git);
    for (const fs::path& folder : found.objects) {
      // libgit2 gets each path as a C string.
      require(is_within(fs::weakly_canonical(folder.c_str()), own),
              "git's folders lie in the student's own");
    }
  });
}

}  // namespace judge::fuzz
