#include "classroom/match/leftovers.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace judge::classroom {
namespace {

/// What every repository has, and no teacher needs to be told of.
bool is_project_paper(const std::string& name) {
  const std::string stem = to_lower(fs::path(name).stem().native());
  return stem == "readme" || stem == "license" || stem == "makefile" || stem == "cmakelists";
}

/// Every repository has hidden settings, which matter only if work may be among them.
void list_set_aside(const Item& item, bool lacks_a_problem, const FileNames& names,
                    std::vector<Remark>& unmatched) {
  if (!is_hidden(item.path)) {
    const size_t venv = item.shown.rfind("/venv/");
    const bool is_pythons = venv != std::string::npos &&
                            clutter_root(item.path).find("venv/") != std::string_view::npos;
    unmatched.push_back(is_pythons
                            ? Remark{item.shown.substr(0, venv) + "/venv/",
                                     "Python's own files in here are passed over"}
                            : Remark{item.shown, "taken for a backup, a build or libraries"});
  } else if (lacks_a_problem || names.language(item.name()) != nullptr) {
    const size_t hidden = ("/" + item.path).find("/.");
    const size_t end = std::min(item.path.find('/', hidden), item.path.size() - 1) + 1;
    const size_t inside = std::min(item.path.size() - end, item.shown.size());
    unmatched.push_back({item.shown.substr(0, item.shown.size() - inside),
                         "is hidden, since its name starts with a dot"});
  }
}

}  // namespace

void list_leftovers(const std::vector<WorkFile>& files, const FileFates& fates,
                    const FileNames& names, const MatchRules& rules, std::vector<Remark>& unmatched,
                    std::vector<Doubt>& doubts) {
  const auto doubt_source = [&](const WorkFile& file, const std::string& reason) {
    doubts.push_back(
        {.cause = unjudged_source,
         .path = file.item->shown,
         .reason = reason,
         .remedy = "To have it judged, unpack the download and name the file after its problem.",
         .override_keys = "problem: PROBLEM, score: POINTS"});
  };
  std::set<std::string> busy_folders;
  for (const WorkFile* file : fates.used) busy_folders.insert(split(file->folder, '/')[0]);
  std::set<std::string> listed;
  for (const WorkFile& file : files) {
    const bool is_refused = file.item->kind == Item::Kind::refused;
    const bool is_left = !fates.used.contains(&file) && !fates.passed_over.contains(&file);
    const bool is_paper = is_project_paper(file.name) && !is_source_file(&file);
    if (!is_left || (is_paper && !fates.used.empty())) continue;
    const std::string top = split(file.folder, '/')[0];
    const auto reason = fates.reasons.find(&file);
    const bool is_near_a_problem = file.folder.empty() && !names.hint_for(file.name).empty();
    if (is_refused) {
      if (listed.insert(top + file.item->refusal).second)
        doubts.push_back(refusal_doubt(file.item->shown, file.item->refusal));
    } else if (reason != fates.reasons.end() && is_source_file(&file)) {
      doubt_source(file, reason->second);
    } else if (reason != fates.reasons.end()) {
      unmatched.push_back({file.item->shown, reason->second});
    } else if (is_source_file(&file) && !file.is_test && fates.lacks_a_problem) {
      doubt_source(file, names.why_unmatched(file.name));
    } else if (is_source_file(&file) && !file.is_test && (rules.any_source || is_near_a_problem)) {
      doubt_source(file,
                   "not part of the program that is judged, but may be the one that was meant");
    } else if (top.empty() || busy_folders.contains(top) || fates.used.empty()) {
      const bool is_spare = rules.any_source || !contains(fates.loose, &file);
      unmatched.push_back({file.item->shown, is_spare && !fates.used.empty()
                                                 ? "not part of the program that is judged"
                                                 : names.why_unmatched(file.name)});
    } else if (listed.insert(top + "/").second) {
      unmatched.push_back({shown_folder(file, 1) + "/", names.why_unmatched(top)});
    }
  }
  if (fates.used.empty() && !fates.passed_over.empty() && doubts.empty()) {
    unmatched.push_back({(*fates.passed_over.begin())->item->shown,
                         "is for a problem that is not being graded, and nothing else was found"});
  }
  for (const Item* item : fates.set_aside)
    list_set_aside(*item, fates.lacks_a_problem, names, unmatched);
  if (fates.used.empty() && fates.passed_over.empty() && doubts.empty() && !unmatched.empty()) {
    doubts.push_back({.cause = "No program was handed in",
                      .path = unmatched.front().path,
                      .reason = "something was handed in, but no source file",
                      .remedy = "Look whether it holds the work.",
                      .override_keys = engine::manual_score});
  }
}

}  // namespace judge::classroom
