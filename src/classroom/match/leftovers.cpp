#include "classroom/match/leftovers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "classroom/match/guess.hpp"
#include "course/problem_names.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

/// Whether it is a file that every repository has, which the teacher need not hear of.
bool is_project_paper(const std::string& name) {
  const std::string stem = to_lower(fs::path(name).stem().native());
  return stem == "readme" || stem == "license" || stem == "makefile" || stem == "cmakelists";
}

/// Lists clutter, and also a hidden item if it may hold work. Every repository has hidden settings.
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
  } else if (lacks_a_problem || names.may_be_work(item.name())) {
    const size_t hidden = ("/" + item.path).find("/.");
    const size_t end = std::min(item.path.find('/', hidden), item.path.size() - 1) + 1;
    const size_t inside = std::min(item.path.size() - end, item.shown.size());
    unmatched.push_back({item.shown.substr(0, item.shown.size() - inside),
                         "is hidden, since its name starts with a dot"});
  }
}

/// The file's own name, or its folder's name if the file has a generic one such as main.
std::string name_of_program(const WorkFile& file) {
  const std::vector<std::string> usual =
      split_words("main __main__ solution program app index src source java code");
  std::vector<std::string> parts = split(file.folder, '/');
  parts.back() = fs::path(file.original).stem();
  std::erase_if(parts, [&](const std::string& part) { return contains(usual, to_lower(part)); });
  return parts.empty() ? "" : parts.back();
}

class LeftoverLister {
 public:
  LeftoverLister(const FileFates& fates, const FileNames& names, const MatchRules& rules,
                 Leftovers& found)
      : fates_(fates), names_(names), rules_(rules), found_(found) {
    for (const WorkFile* file : fates.used) busy_folders_.insert(split(file->folder, '/')[0]);
  }

  void list(const WorkFile& file) {
    const std::string& shown = file.item->shown;
    const std::string top = split(file.folder, '/')[0];
    const auto loss = fates_.losses.find(&file);
    if (file.item->kind == Item::Kind::refused) {
      if (listed_.insert(top + file.item->refusal).second)
        found_.doubts.push_back(refusal_doubt(shown, file.item->refusal));
    } else if (loss != fates_.losses.end()) {
      const auto& [problem, reason] = loss->second;
      const bool is_work =
          is_source_file(&file) || (file.is_header && names_.takes_libraries(problem));
      if (is_work && !fates_.chosen.contains(problem)) {
        doubt(file, reason, problem);
      } else {
        found_.unmatched.push_back({shown, reason});
      }
    } else if (may_be_work(file) && !file.is_test && !fates_.helpers.contains(&file) &&
               account_for_source(file)) {
      return;
    } else if (top.empty() || busy_folders_.contains(top) || fates_.used.empty()) {
      const bool is_spare = rules_.any_source || !contains(fates_.loose, &file);
      found_.unmatched.push_back({shown, is_spare && !fates_.used.empty()
                                             ? spare_reason
                                             : why_name_is_unmatched(file.name)});
    } else if (listed_.insert(top + "/").second) {
      found_.unmatched.push_back({shown_folder(file, 1) + "/", why_name_is_unmatched(top)});
    }
  }

 private:
  static constexpr const char* spare_reason = "not part of the program that is judged";

  bool may_be_work(const WorkFile& file) const {
    const auto takes_it = [&](size_t problem) { return names_.takes_libraries(problem); };
    return is_source_file(&file) ||
           (file.is_header && std::ranges::any_of(fates_.lacking, takes_it));
  }

  /// Deals with a source that may be work. Returns false if it should be listed like any other
  /// file.
  bool account_for_source(const WorkFile& file) {
    const std::optional<Guess> guess = guess_problem(file, names_);
    const bool is_for_other_work = guess && guess->problem >= names_.graded_count();
    const bool is_for_graded_work = guess && !is_for_other_work;
    const std::optional<size_t> problem =
        is_for_graded_work ? guess->problem : likeliest_problem(file);
    if (problem && fates_.chosen.contains(*problem)) {
      found_.unmatched.push_back({file.item->shown, spare_reason});
    } else if (!fates_.lacking.empty() && is_for_other_work) {
      doubt(file,
            fmt::format("seems to be for {}, which is not being graded",
                        names_.ids()[guess->problem]),
            problem);
    } else if (!fates_.lacking.empty() && !guess) {
      doubt(file, why_unmatched(file), problem);
      if (names_.problems_in(name_of_program(file) + "/").empty())
        found_.unknown_names[file.item->shown] = name_of_program(file);
    } else if (is_for_other_work && !rules_.any_source) {
      return true;
    } else {
      const bool is_near_a_problem = file.folder.empty() && !names_.hint_for(file.name).empty();
      if (!is_for_graded_work && !is_near_a_problem && !rules_.any_source && fates_.guessed.empty())
        return false;
      if (fates_.lacking.empty() && engine::is_in_test_folder(file.item->path)) return false;
      doubt(file, fmt::format("{}, but may be the one that was meant", spare_reason), problem);
    }
    return true;
  }

  std::string why_name_is_unmatched(const std::string& name) const {
    return rules_.is_problem_stated ? "it is no part of a program" : names_.why_unmatched(name);
  }

  std::string why_unmatched(const WorkFile& file) const {
    const std::string folder = fs::path(file.folder).parent_path().filename().string() + "/";
    const bool blames_folder =
        names_.problems_in(file.name).empty() && names_.problems_in(folder).size() > 1;
    return why_name_is_unmatched(blames_folder ? folder : name_of_program(file) + "/");
  }

  /// The problem that the file is most likely for: the only one that is open to it, or else the
  /// only one that its name resembles.
  std::optional<size_t> likeliest_problem(const WorkFile& file) const {
    std::vector<size_t> alike = names_.problems_in(file.name);
    if (alike.empty()) alike = names_.problems_near(name_of_program(file));
    std::erase_if(alike, [&](size_t problem) { return problem >= names_.graded_count(); });
    if (fates_.lacking.empty() && alike.size() == 1) return alike.front();
    if (names_.graded_count() == 1) return 0;
    const std::set<size_t>& open = fates_.lacking.empty() ? fates_.guessed : fates_.lacking;
    if (open.size() == 1) return *open.begin();
    std::erase_if(alike, [&](size_t problem) { return !open.contains(problem); });
    return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
  }

  void doubt(const WorkFile& file, const std::string& reason, std::optional<size_t> problem) {
    found_.doubts.push_back(
        {.kind = Doubt::Kind::unjudged_source,
         .cause = "A source was not judged",
         .path = file.item->shown,
         .reason = reason,
         .override_keys = file_override_keys(own_path(*file.item), problem.has_value()),
         .problem = problem ? names_.ids()[*problem] : ""});
  }

  const FileFates& fates_;
  const FileNames& names_;
  const MatchRules& rules_;
  Leftovers& found_;
  std::set<std::string> busy_folders_;
  std::set<std::string> listed_;
};

/// The advice to add this name to judge.yaml. Empty unless that would settle the doubts of several
/// students about one problem.
std::string names_remedy(const std::string& name, const std::vector<Doubt*>& doubts,
                         const std::vector<CourseProblem>& graded) {
  std::set<std::string> students;
  std::set<std::string> problems;
  for (const Doubt* doubt : doubts) {
    students.insert(doubt->students.begin(), doubt->students.end());
    if (!doubt->problem.empty()) problems.insert(doubt->problem);
  }
  if (students.size() < 2 || problems.size() > 1) return {};
  std::vector<std::string> names;
  for (const CourseProblem& problem : graded) {
    if (problems.contains(problem.id)) names = problem.names;
  }
  names.push_back(name);
  return fmt::format("For the {} students who use the name {}, give {} 'names: {}' in judge.yaml.",
                     students.size(), name, problems.empty() ? "its problem" : *problems.begin(),
                     trim(YamlDraft(names).text()));
}

}  // namespace

Leftovers list_leftovers(const std::vector<WorkFile>& files, const FileFates& fates,
                         const FileNames& names, const MatchRules& rules,
                         std::vector<Doubt> doubts) {
  Leftovers found{.doubts = std::move(doubts)};
  LeftoverLister lister(fates, names, rules, found);
  for (const WorkFile& file : files) {
    const bool is_left = !fates.used.contains(&file) && !fates.passed_over.contains(&file);
    const bool is_paper = is_project_paper(file.name) && !is_source_file(&file);
    if (is_left && (!is_paper || fates.used.empty())) lister.list(file);
  }
  const bool is_unexplained = fates.used.empty() && found.doubts.empty() && !fates.lacking.empty();
  if (is_unexplained && !fates.passed_over.empty()) {
    found.unmatched.push_back(
        {(*fates.passed_over.begin())->item->shown,
         "is for a problem that is not being graded, and nothing else was found"});
  }
  for (const Item* item : fates.set_aside)
    list_set_aside(*item, !fates.lacking.empty(), names, found.unmatched);
  if (is_unexplained && fates.passed_over.empty() && fates.chosen.empty() &&
      !found.unmatched.empty()) {
    found.doubts.push_back({.cause = "No program was handed in",
                            .path = found.unmatched.front().path,
                            .reason = "something was handed in, but no source file",
                            .remedy = "Look whether it holds the work.",
                            .override_keys = engine::manual_score});
  }
  return found;
}

void list_unjudged(const Upload& upload, const Leftovers& leftovers, const std::string& root,
                   std::vector<Remark>& unjudged) {
  std::vector<Remark> remarks = leftovers.unmatched;
  for (const Doubt& doubt : leftovers.doubts) remarks.push_back({doubt.path, doubt.reason});
  if (remarks.empty()) return;
  // A course site may put the student's name and numbers before that of the file.
  std::map<std::string_view, std::string_view> own_names;
  for (const Item& item : upload.items) {
    if (!item.path.empty() && item.shown.ends_with(item.path)) own_names[item.shown] = item.path;
  }
  std::set<std::string> listed;
  for (const auto& [path, reason] : remarks) {
    if (!listed.insert(path).second) continue;
    const auto own = own_names.find(path);
    unjudged.push_back(
        {own != own_names.end() ? std::string(own->second) : path_in_own_folder(path, root),
         reason});
  }
}

void offer_problem_names(Class& found, const std::vector<CourseProblem>& graded) {
  std::map<std::string, std::vector<Doubt*>> by_key;
  for (Doubt& doubt : found.doubts) {
    const auto name = found.unknown_names.find(doubt.path);
    if (name != found.unknown_names.end())
      by_key[course::key_of_name(name->second)].push_back(&doubt);
  }
  by_key.erase("");
  for (const auto& [key, doubts] : by_key) {
    const std::string remedy =
        names_remedy(found.unknown_names.at(doubts.front()->path), doubts, graded);
    for (Doubt* doubt : doubts) doubt->remedy = remedy;
  }
}

}  // namespace judge::classroom
