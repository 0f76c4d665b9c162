#include "classroom/match/hand_in.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/match/file_choice.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

std::string shared_folder(const WorkFiles& files, const FileNames& names) {
  std::string shared = files.front()->folder;
  for (const WorkFile* file : files) {
    while (!file->folder.starts_with(shared)) {
      shared.pop_back();
      shared.resize(shared.rfind('/') + 1);
    }
  }
  // A Python package is imported by its folder's name, so such a folder must stay in the paths.
  const fs::path last = fs::path(shared).parent_path().filename();
  // A folder named after a problem is a package only if it has __init__.py, since that name is
  // often imported as a function or a module.
  const auto marks_it = [&](const WorkFile* file) {
    return file->folder == shared && file->name == "__init__.py";
  };
  if (files.size() == 1 || last.empty() ||
      (names.problem_of(last.string() + "/") && std::ranges::none_of(files, marks_it))) {
    return shared;
  }
  const auto imports_it = [&](const WorkFile* file) {
    return file->name.ends_with(".py") && file->imported.contains(last);
  };
  return std::ranges::any_of(files, imports_it) ? folder_of(shared) : shared;
}

std::string name_in_program(const WorkFile& file, const WorkFiles& files, const FileNames& names) {
  if (!file.is_code()) return file.name;
  std::string own = names.with_one_extension(file.name);
  for (const std::string& name : {own, file.original}) {
    for (const WorkFile* other : files) {
      if (other->included.contains(name)) return name;
      for (const std::string& included : other->included) {
        if (to_lower(included) == to_lower(name)) return included;
      }
    }
  }
  // part-1.c and part-2.c are two parts, unless they define the same things.
  const bool is_a_part = std::ranges::any_of(files, [&](const WorkFile* other) {
    return other != &file && other->original == file.original && !file.defined.empty() &&
           std::ranges::none_of(other->defined,
                                [&](const auto& each) { return file.defined.contains(each); });
  });
  return is_a_part || names.is_a_name(fs::path(own).stem()) ? own : file.original;
}

/// Decides between two copies that would get one name. The later upload wins, and failing that the
/// copy that already has the name.
bool replaces_copy(const WorkFile& file, const WorkFile& rival) {
  return std::pair(file.item->serial, file.name == file.original) >=
         std::pair(rival.item->serial, rival.name == rival.original);
}

/// A first folder that is named after the problem is the program itself, and adds no depth.
bool is_too_deep(const WorkFile& file, const FileNames& names) {
  const std::string first = file.folder.substr(0, file.folder.find('/') + 1);
  const size_t above = !first.empty() && names.problem_of(first) ? 1 : 0;
  return depth_of(file.folder) > engine::deepest_submission_folder + above;
}

/// Why no file system could hold this path, although an archive can. Empty if nothing is wrong.
std::string fault_of_path(const std::string& path,
                          const std::map<std::string, const WorkFile*>& all) {
  constexpr size_t longest_part = 255;
  constexpr size_t longest_path = 1000;
  const auto is_too_long = [&](const std::string& part) { return part.size() > longest_part; };
  if (path.size() > longest_path || std::ranges::any_of(split(path, '/'), is_too_long)) {
    return "its path is too long";
  }
  const auto next = all.lower_bound(path + "/");
  return next != all.end() && next->first.starts_with(path + "/") ? "a folder has its name" : "";
}

/// The student's own path to the file or folder that the program is shown as.
std::string own_path_of(const ProgramFiles& program) {
  for (const WorkFile* file : program.files) {
    const std::string& shown = file->item->shown;
    if (shown != program.shown && !shown.starts_with(program.shown + "/")) continue;
    std::string path = own_path(*file->item);
    for (size_t above = depth_of(shown) - depth_of(program.shown); above > 0; --above)
      path = folder_of(path);
    return path;
  }
  return {};
}

}  // namespace

HandIn make_hand_in(const ProgramFiles& program, const FileNames& names,
                    std::vector<Doubt>& doubts) {
  HandIn hand_in{
      .path = program.shown, .attempt = program.attempt, .own_path = own_path_of(program)};
  const auto record = [&](const std::string& repair) {
    const std::string text = printable_line(repair);
    if (!contains(hand_in.repairs, text)) hand_in.repairs.push_back(text);
  };
  const std::string folder = shared_folder(program.files, names);
  Submission submission;
  std::map<std::string, const WorkFile*> by_name;
  for (const WorkFile* file : program.files) {
    for (const std::string& repair : file->item->repairs) record(repair);
    if (file->item->kind == Item::Kind::refused) {
      const std::string what = printable_line(file->name + " " + file->item->refusal);
      if (file->is_code() || program.files.size() == 1) submission.refusal = what;
      if (submission.refusal != what) submission.notes.push_back(what + ", and was left out.");
      continue;
    }
    const WorkFile*& kept =
        by_name[file->folder.substr(folder.size()) + name_in_program(*file, program.files, names)];
    const WorkFile* dropped =
        kept == nullptr || replaces_copy(*file, *kept) ? std::exchange(kept, file) : file;
    if (dropped == nullptr) continue;
    const std::string choice =
        fmt::format("{} was used, and not its copy {}", kept->name, dropped->name);
    record(choice + ".");
    if (kept->item->serial == dropped->item->serial)
      doubts.push_back({.cause = "A file was handed in twice",
                        .path = dropped->item->shown,
                        .reason = choice,
                        .remedy = "Try the other copy with judge run.",
                        .override_keys = engine::manual_score});
  }
  for (const std::string& repair : program.repairs) record(repair);

  std::map<std::string, std::shared_ptr<const Content>> files;
  Bytes size;
  for (const auto& [name, file] : by_name) {
    if (const std::string fault = fault_of_path(name, by_name); !fault.empty()) {
      record(fmt::format("{} was left out, since {}.", shorten(file->name, 100), fault));
      continue;
    }
    if (const std::string last = fs::path(name).filename(); last != file->name) {
      record(fmt::format("{} was read as {}.", file->name, last));
    }
    if (file == program.start && by_name.size() > 1 && !file->needs_main() && !program.is_library)
      submission.entry_point = name;
    size = size + file->item->content->size;
    files[name] = file->item->content;
  }
  if (std::ranges::any_of(program.files, [&](auto* file) { return is_too_deep(*file, names); })) {
    submission.refusal = "the submission has folders that are nested too deeply";
  } else if (size > engine::largest_submission) {
    submission.refusal = "the submission is larger than " + to_string(engine::largest_submission);
  } else if (files.size() > engine::most_submission_files) {
    submission.refusal =
        "the submission holds more than " + count_of(engine::most_submission_files, "file");
  }
  if (!submission.refusal.empty()) files.clear();
  hand_in.read = [submission, files] {
    Submission whole = submission;
    for (const auto& [name, content] : files) whole.files.push_back({name, content->read()});
    return whole;
  };
  return hand_in;
}

}  // namespace judge::classroom
