#include "engine/submission/file_kind.hpp"

#include <elf.h>
#include <gtest/gtest.h>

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

}  // namespace
}  // namespace judge::test
