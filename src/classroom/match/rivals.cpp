#include "classroom/match/rivals.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/archive/archive.hpp"

namespace judge::classroom {
namespace {

/// Source code ranks highest, then a header that stands for it, then what may be or hold a compiled
/// program, and then anything else.
int rank_of(const ProgramFiles& program) {
  if (holds_source({program})) return program.start != nullptr && program.start->is_header ? 2 : 3;
  const std::string& name = program.files.front()->name;
  return program.start == nullptr || !fs::path(name).has_extension() || archive_stem(name) ? 1 : 0;
}

/// Equal for programs that are versions of one another, and not different files uploaded together.
std::string version_key(const ProgramFiles& program) {
  const auto source = std::ranges::find_if(program.files, is_source_file);
  if (source == program.files.end()) return program.unnamed_start;
  return program.unnamed_start.empty() ? (*source)->language->id : program.unnamed_start;
}

}  // namespace

bool holds_source(const Programs& programs) {
  return std::ranges::any_of(programs, [](const ProgramFiles& program) {
    return std::ranges::any_of(program.files, [&](const WorkFile* file) {
      return is_source_file(file) || (program.is_library && file->is_header);
    });
  });
}

bool may_be_a_program(const ProgramFiles& program) { return rank_of(program) > 0; }

std::uint64_t serial_of(const ProgramFiles& program) {
  if (program.start != nullptr) return program.start->item->serial;
  return std::ranges::max(program.files, {}, [](const auto* file) { return file->item->serial; })
      ->item->serial;
}

void record_loss(const ProgramFiles& program, const FileFates::Loss& loss, FileFates& fates) {
  for (const WorkFile* file : program.files) fates.losses[file] = loss;
}

void keep_best(Programs& programs, const std::function<int(const ProgramFiles&)>& merit,
               const FileFates::Loss& loss, FileFates& fates) {
  if (programs.empty()) return;
  const int best = merit(*std::ranges::max_element(programs, {}, merit));
  std::erase_if(programs, [&](const ProgramFiles& program) {
    if (merit(program) == best) return false;
    record_loss(program, loss, fates);
    return true;
  });
}

Programs choose_rivals(Programs programs, std::size_t problem, const std::string& id,
                       FileFates& fates) {
  const auto is_code = [](const ProgramFiles& program) { return std::min(rank_of(program), 2); };
  keep_best(programs, is_code, {problem, "in no known language; another file is judged for " + id},
            fates);
  keep_best(programs, rank_of, {problem, "a header that is no part of what is judged for " + id},
            fates);
  // Canvas numbers its uploads, and each is an attempt. Depth is compared only within one upload.
  std::map<std::uint64_t, Programs> uploads;
  for (ProgramFiles& program : programs) uploads[serial_of(program)].push_back(std::move(program));
  programs.clear();
  const auto height = [](const ProgramFiles& program) { return -static_cast<int>(program.depth); };
  size_t attempt = 0;
  for (auto& [serial, rivals] : uploads) {
    keep_best(rivals, height,
              {problem, fmt::format("another file for {}, nearer the top, is judged", id)}, fates);
    for (ProgramFiles& program : rivals) program.attempt = attempt;
    std::ranges::move(rivals, std::back_inserter(programs));
    ++attempt;
  }
  const auto is_a_version = [&](const ProgramFiles& each) {
    return version_key(each) == version_key(programs[0]);
  };
  if (!std::ranges::all_of(programs, is_a_version)) {
    for (ProgramFiles& program : programs) program.attempt = 0;
  }
  return programs;
}

}  // namespace judge::classroom
