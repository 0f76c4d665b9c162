// The bytes are a file that a student handed in.

#include <elf.h>

#include <cstring>

#include "engine/submission/file_kind.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

template <typename Struct>
Struct part_at(std::string_view bytes, std::uint64_t offset) {
  require(offset <= bytes.size() && bytes.size() - offset >= sizeof(Struct),
          "the headers of an accepted program lie within the file");
  Struct part;
  std::memcpy(&part, bytes.data() + offset, sizeof part);
  return part;
}

void check_accepted_program(std::string_view bytes) {
  const Bytes size = engine::elf_static_size(bytes);
  const auto header = part_at<Elf64_Ehdr>(bytes, 0);
  for (size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = part_at<Elf64_Phdr>(bytes, header.e_phoff + i * sizeof(Elf64_Phdr));
    require(segment.p_type != PT_LOAD || segment.p_memsz <= size.count,
            "a program needs at least the memory of each segment");
    if (segment.p_filesz == 0) continue;
    require(!engine::why_elf_cannot_run(bytes.substr(0, segment.p_offset + segment.p_filesz - 1))
                 .empty(),
            "a program that is cut short is refused");
  }
}

}  // namespace

void elf(std::string_view bytes) {
  const std::string kind = engine::describe_non_source("sum.c", bytes);
  if (!engine::is_elf(bytes)) return;
  require(!kind.empty(), "a program is not taken for source code");
  const std::string reason = engine::why_elf_cannot_run(bytes);
  require(is_short_line(reason), "a reason is one short printable line");
  if (reason.empty()) check_accepted_program(bytes);
}

}  // namespace judge::fuzz
