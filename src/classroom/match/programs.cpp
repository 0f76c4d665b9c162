#include "classroom/match/programs.hpp"
#include <fmt/core.h>
#include <algorithm>
#include <iterator>
#include "base/strings.hpp"
#include "classroom/match/guess.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

bool is_named_main(const WorkFile* file) {
  const std::string stem = to_lower(fs::path(file->original).stem().native());
  return stem == "main" || stem == "__main__";
}

}  // namespace

bool ProgramFinder::is_work_for(const WorkFile& file, size_t problem) const {
  return is_source_file(&file) || (file.is_header && names_.takes_libraries(problem));
}

std::optional<size_t> ProgramFinder::problem_of(const WorkFile& file) const {
  return names_.problem_of_entry(file.name);
}

WorkFiles ProgramFinder::starts_among(const WorkFiles& files) const {
  return is_studied ? entry_points(files) : WorkFiles{};
}

ProgramFiles ProgramFinder::program_around(const WorkFile& file, const WorkFiles& pool,
                                           size_t problem) const {
  ProgramFiles program{{&file}, &file, file.item->shown, depth_of(file.folder)};
  program.is_library = names_.takes_libraries(problem);
  if (program.is_library && file.is_code() && is_studied) {
    program.files = library_around(file, pool, problem, names_);
  } else if (is_source_file(&file) && is_studied) {
    program.files = files_used_by(file, pool);
    // The file named after the problem may be a module that a main file uses.
    for (const WorkFile* driver : file.has_main ? WorkFiles{} : entry_points(pool)) {
      if (problem_of(*driver) || (!driver->needs_main() && !is_named_main(driver))) continue;
      WorkFiles files = files_used_by(*driver, pool);
      if (!contains(files, &file)) continue;
      program.files = std::move(files);
      program.start = driver;
    }
  }
  for (const WorkFile* other : program.files) {
    if (other != &file)
      program.repairs.push_back(fmt::format("{} was judged with it.", other->name));
  }
  if (!file.folder.empty() && file.item->repairs.empty()) {
    program.repairs.push_back(fmt::format("{} was found in {}.", file.name, file.folder));
  }
  return program;
}

Programs ProgramFinder::programs_in_folder(const WorkFile& member, size_t depth, WorkFiles pool,
                                           size_t problem) const {
  std::string folder = member.folder;
  while (depth_of(folder) > depth) folder = folder_of(folder);
  std::erase_if(pool, [&](const WorkFile* file) { return !file->folder.starts_with(folder); });
  Programs programs = programs_in(
      without_other_problems(pool, starts_among(pool), folder, problem, names_), problem);
  for (ProgramFiles& program : programs) {
    if (program.start == nullptr) program.shown = shown_folder(member, depth);
    program.depth = depth - 1;
  }
  return programs;
}

WorkFiles ProgramFinder::without_other_libraries(WorkFiles files, size_t problem) const {
  WorkFiles needed;
  for (const WorkFile* file : files) {
    if (file->is_code() && problem_of(*file) == problem && is_studied) {
      append(needed, files_used_by(*file, files));
    }
  }
  std::erase_if(files, [&](const WorkFile* file) {
    return !needed.empty() && file->is_code() && problem_of(*file) && !contains(needed, file);
  });
  return files;
}

Programs ProgramFinder::programs_in(WorkFiles files, size_t problem) const {
  if (std::ranges::any_of(
          files, [&](const auto* file) { return is_work_for(*file, problem) && !file->is_test; })) {
    std::erase_if(files, [](const WorkFile* file) { return file->is_test; });
  }
  if (names_.takes_libraries(problem)) {
    return {{.files = without_other_libraries(files, problem), .is_library = true}};
  }
  const WorkFiles entries = starts_among(files);
  if (entries.size() <= 1) return {{.files = files}};
  WorkFiles starts;
  std::ranges::copy_if(entries, std::back_inserter(starts), [&](const WorkFile* file) {
    return problem_of(*file) == problem || is_named_main(file);
  });
  if (starts.empty()) {
    std::ranges::copy_if(entries, std::back_inserter(starts), [&](const WorkFile* file) {
      return names_.problems_in(file->name) == std::vector{problem} && !is_named_as_a_test(*file);
    });
  }
  Programs programs;
  for (const WorkFile* start : starts.empty() ? entries : starts) {
    ProgramFiles program{files_used_by(*start, files), start, start->item->shown};
    program.repairs.push_back(fmt::format("Of {} that could start a program, this is {}.",
                                          count_of(entries.size(), "file"), start->name));
    programs.push_back(std::move(program));
  }
  return programs;
}

}  // namespace judge::classroom
