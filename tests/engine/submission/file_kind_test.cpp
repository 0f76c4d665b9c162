#include "engine/submission/file_kind.hpp"

#include <elf.h>
#include <gtest/gtest.h>

#include "engine/submission/submission.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(FileKind, HugeSegmentsDoNotAddUpToASmallProgram) {
  const Elf64_Phdr half{.p_type = PT_LOAD, .p_memsz = std::uint64_t{1} << 63};
  const struct {
    Elf64_Ehdr header;
    Elf64_Phdr segments[2];
  } program{{.e_phoff = sizeof(Elf64_Ehdr), .e_phentsize = sizeof half, .e_phnum = 2},
            {half, half}};
  EXPECT_GE(
      engine::elf_static_size({reinterpret_cast<const char*>(&program), sizeof program}).count,
      half.p_memsz);
}

TEST(FileKind, TellsAKnownFormatFromAProgramsOwnData) {
  using engine::Content;
  EXPECT_EQ(engine::content_of("sum.c", "int main() {}\n"), Content::text);
  EXPECT_EQ(engine::content_of("sum.c", " \n"), Content::empty);
  EXPECT_EQ(engine::content_of("sum.c", "%PDF-1.7"), Content::known_format);
  EXPECT_EQ(engine::content_of("table.bin", std::string(64, '\0')), Content::other_binary);
}

TEST(FileKind, WhatSystemsAndBuildToolsAddIsNoPartOfASubmission) {
  const Scratch scratch;
  for (const char* name : {"sum.c", "Thumbs.db", "desktop.ini", "__MACOSX/sum.c", "CMakeFiles/a.c",
                           "cmake-build-debug/a.c"}) {
    scratch.write(name, "x");
  }
  EXPECT_EQ(engine::read_submission(scratch.path()).files, (std::vector<File>{{"sum.c", "x"}}));
}

}  // namespace
}  // namespace judge::test
