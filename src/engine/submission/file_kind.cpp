#include "engine/submission/file_kind.hpp"

#include <elf.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

using namespace std::string_view_literals;

#if defined(__x86_64__)
constexpr Elf64_Half host_machine = EM_X86_64;
#elif defined(__aarch64__)
constexpr Elf64_Half host_machine = EM_AARCH64;
#else
#error "judge supports x86-64 and ARM64"
#endif

template <typename Struct>
std::optional<Struct> struct_at(std::string_view content, std::uint64_t offset) {
  if (offset > content.size() || content.size() - offset < sizeof(Struct)) return std::nullopt;
  Struct value;
  std::memcpy(&value, content.data() + offset, sizeof value);
  return value;
}

/// Empty if the table, or a segment's bytes, lie outside the file.
std::vector<Elf64_Phdr> elf_segments(std::string_view content) {
  const auto header = struct_at<Elf64_Ehdr>(content, 0);
  if (!header || header->e_phentsize != sizeof(Elf64_Phdr)) return {};
  std::vector<Elf64_Phdr> segments;
  for (size_t i = 0; i < header->e_phnum; ++i) {
    const auto segment = struct_at<Elf64_Phdr>(content, header->e_phoff + i * sizeof(Elf64_Phdr));
    if (!segment) return {};
    const bool is_inside = segment->p_offset <= content.size() &&
                           segment->p_filesz <= content.size() - segment->p_offset;
    if (segment->p_filesz > 0 && !is_inside) return {};
    segments.push_back(*segment);
  }
  return segments;
}

std::string machine_name(Elf64_Half machine) {
  switch (machine) {
    case EM_X86_64:
      return "x86-64";
    case EM_386:
      return "32-bit x86";
    case EM_AARCH64:
      return "ARM64";
    case EM_ARM:
      return "32-bit ARM";
    case EM_RISCV:
      return "RISC-V";
    default:
      return fmt::format("machine type {}", machine);
  }
}

struct Signature {
  std::string_view start;
  std::string_view kind;
};

constexpr Signature signatures[] = {
    {"\177ELF", "a compiled Linux program"},
    {"MZ", "a Windows program (.exe)"},
    {"\xCF\xFA\xED\xFE", "a macOS program (Mach-O)"},
    {"\xCE\xFA\xED\xFE", "a macOS program (Mach-O)"},
    {"\xCA\xFE\xBA\xBE\0\0\0\x01"sv, "a macOS program (Mach-O)"},
    {"\xCA\xFE\xBA\xBE\0\0\0\x02"sv, "a macOS program (Mach-O)"},
    {"\xCA\xFE\xBA\xBE", "a compiled Java class"},
    {"%PDF-", "a PDF document"},
    {"\x89PNG", "a picture (PNG image)"},
    {"\xFF\xD8\xFF", "a picture (JPEG image)"},
    {"GIF8", "a picture (GIF image)"},
    {"{\\rtf", "a rich text (RTF) document"},
    {"\xD0\xCF\x11\xE0", "a Word or Office document"},
    {"PK\x03\x04", "a zip archive"},
    {"Rar!\x1A", "a RAR archive"},
    {"7z\xBC\xAF", "a 7z archive"},
    {"\x1F\x8B", "a gzip archive"},
    {"\0\x05\x16\x07"sv, "a macOS metadata file"},
};

struct FileKind {
  Content content = Content::text;
  std::string_view words;
};

FileKind recognise_file(std::string_view name, std::string_view content) {
  const std::string start = decode_data(std::string(content.substr(0, 4096))).text;
  const bool is_binary = contains(start, '\0');
  const std::string extension = to_lower(fs::path(name).extension().native());
  for (const Signature& signature : signatures) {
    // Text may begin with a few letters by chance.
    const bool is_letters = signature.start == "MZ" || signature.start == "GIF8";
    if (!content.starts_with(signature.start) ||
        (is_letters && !is_binary && extension != ".exe")) {
      continue;
    }
    const bool is_word = extension == ".docx" || contains(content, "word/document");
    if (signature.start.starts_with("PK") && is_word)
      return {Content::known_format, "a Word document (.docx)"};
    return {Content::known_format, signature.kind};
  }
  if (content.size() <= 4096 && trim(start).empty()) return {Content::empty, "empty"};
  // Compilers ignore a stray zero byte, so only a file that is full of them is refused.
  const auto zeros = static_cast<size_t>(std::ranges::count(start, '\0'));
  return zeros > start.size() / 20 ? FileKind{Content::other_binary, "a binary file"} : FileKind{};
}

}  // namespace

bool is_elf(std::string_view content) { return content.starts_with("\177ELF"); }

std::string why_elf_cannot_run(std::string_view content) {
  const auto header = struct_at<Elf64_Ehdr>(content, 0);
  if (header && (header->e_machine != host_machine || header->e_ident[EI_CLASS] != ELFCLASS64)) {
    return fmt::format("is a Linux program for another machine ({}); this one is {}",
                       machine_name(header->e_machine), machine_name(host_machine));
  }
  if (header && header->e_type != ET_EXEC && header->e_type != ET_DYN) {
    return "is an object file or a core dump, not a linked program";
  }
  const std::vector<Elf64_Phdr> segments = elf_segments(content);
  if (segments.empty()) return "is a Linux program that is damaged or cut short";
  if (header->e_entry == 0) return "is a shared library, not a program";
  for (const Elf64_Phdr& segment : segments) {
    if (segment.p_type != PT_INTERP || segment.p_filesz == 0) continue;
    const std::string_view stored = content.substr(segment.p_offset, segment.p_filesz);
    const std::string loader(stored.substr(0, stored.find('\0')));
    const bool is_system = loader.starts_with("/lib") || loader.starts_with("/usr/lib");
    if (!is_system || ::access(loader.c_str(), X_OK) != 0) {
      return fmt::format("needs the loader {}, which is missing here. Link it with -static",
                         printable_line(loader, 100));
    }
  }
  return {};
}

Bytes elf_static_size(std::string_view content) {
  Bytes size;
  for (const Elf64_Phdr& segment : elf_segments(content)) {
    if (segment.p_type != PT_LOAD) continue;
    size.count += std::min(segment.p_memsz, UINT64_MAX - size.count);
  }
  return size;
}

Content content_of(std::string_view name, std::string_view content) {
  return recognise_file(name, content).content;
}

std::string describe_non_source(std::string_view name, std::string_view content) {
  return std::string(recognise_file(name, content).words);
}

}  // namespace judge::engine
