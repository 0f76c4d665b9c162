#include "classroom/match/match.hpp"

#include <fmt/core.h>

#include "base/archive/archive.hpp"
#include "base/strings.hpp"
#include "classroom/match/guess.hpp"
#include "classroom/match/hand_in.hpp"
#include "classroom/match/leftovers.hpp"
#include "classroom/match/rivals.hpp"
#include "engine/submission/sources.hpp"

namespace judge::classroom {
namespace {

/// Finding out which files use which takes time that grows with the square of their number.
constexpr size_t most_studied_files = 200;

bool is_named_main(const WorkFile* file) {
  const std::string stem = to_lower(fs::path(file->original).stem().native());
  return stem == "main" || stem == "__main__";
}

/// Matches the files of one upload to the problems.
class UploadMatcher {
 public:
  UploadMatcher(const Upload& upload, const FileNames& names, const MatchRules& rules)
      : names_(names), rules_(rules), programs_(names.graded_count()) {
    for (const Item& item : upload.items) {
      if (item.kind == Item::Kind::outside) {
        doubts_.push_back(refusal_doubt(item.shown, item.refusal + ", and was left out"));
      } else if (is_set_aside(item.path)) {
        fates_.set_aside.push_back(&item);
      } else if (item.kind != Item::Kind::folder && !is_junk(item.path)) {
        files_.emplace_back(item, names);
      }
    }
    const auto code = static_cast<size_t>(std::ranges::count_if(files_, &WorkFile::is_code));
    is_studied_ = code <= most_studied_files;
    for (WorkFile& file : files_) {
      if (is_studied_ && files_.size() > 1) file.study(rules.encoding);
    }
  }

  std::vector<std::vector<HandIn>> match(const std::vector<ChosenFiles>& choices) {
    find_named_programs();
    take_choices(choices);
    if (!rules_.any_source) {
      guess_programs();
    } else if (choices.empty()) {
      find_unnamed_programs();
    }
    std::vector<std::vector<HandIn>> candidates(programs_.size());
    for (size_t problem = 0; problem < programs_.size(); ++problem) {
      for (const ProgramFiles& program :
           choose_rivals(programs_[problem], problem, names_.ids()[problem], fates_)) {
        fates_.used.insert(program.files.begin(), program.files.end());
        candidates[problem].push_back(make_hand_in(program, names_, doubts_));
        candidates[problem].back().may_be_a_program = may_be_a_program(program);
        candidates[problem].back().is_guess = program.is_guess;
        if (program.is_guess) fates_.guessed.insert(problem);
      }
    }
    // A file that cannot be read may be the missing submission, so it is handed in for that
    // problem. The mark is then unknown, and not 0.
    for (const WorkFile& file : files_) {
      for (std::vector<HandIn>& each : candidates) {
        if (file.item->kind != Item::Kind::unreadable || !each.empty()) continue;
        each.push_back(
            make_hand_in({.files = {&file}, .shown = file.item->shown}, names_, doubts_));
        fates_.used.insert(&file);
      }
    }
    for (size_t problem = 0; problem < candidates.size(); ++problem) {
      if (candidates[problem].empty() && !fates_.chosen.contains(problem))
        fates_.lacking.insert(problem);
    }
    find_spare_helpers();
    leftovers = list_leftovers(files_, fates_, names_, rules_, std::move(doubts_));
    return candidates;
  }

  Leftovers leftovers;

 private:
  bool is_work_for(const WorkFile& file, size_t problem) const {
    return is_source_file(&file) || (file.is_header && names_.takes_libraries(problem));
  }

  std::optional<size_t> problem_of(const WorkFile& file) const {
    return names_.problem_of_entry(file.name);
  }

  WorkFiles starts_among(const WorkFiles& files) const {
    return is_studied_ ? entry_points(files) : WorkFiles{};
  }

  void find_named_programs() {
    std::map<std::pair<size_t, std::string>, WorkFiles> folders;
    for (const WorkFile& file : files_) {
      std::string path;
      std::optional<size_t> problem;
      for (const std::string& part : split(file.folder, '/')) {
        if (problem || part.empty()) break;
        path += part + "/";
        problem = names_.problem_of(part + "/");
      }
      (problem ? folders[{*problem, path}] : fates_.loose).push_back(&file);
    }
    for (const auto& [place, files] : folders) {
      const auto& [problem, path] = place;
      if (problem >= programs_.size()) {
        fates_.passed_over.insert(files.begin(), files.end());
        continue;
      }
      for (ProgramFiles& program : programs_in(files, problem)) {
        if (program.start == nullptr) program.shown = shown_folder(*files.front(), depth_of(path));
        program.depth = depth_of(path) - 1;
        programs_[problem].push_back(std::move(program));
      }
    }
    for (const WorkFile* file : fates_.loose) add_if_named(*file, fates_.loose);
    // sum.zip may hold the other problems too.
    for (const auto& [place, files] : folders) {
      if (place.first >= programs_.size()) continue;
      const WorkFiles starts = starts_among(files);
      const std::vector<bool> is_found = transformed(programs_, holds_source);
      for (const WorkFile* file : files) {
        const size_t problem = problem_of(*file).value_or(programs_.size());
        if (problem >= programs_.size()) continue;
        if (names_.takes_libraries(problem)
                ? file->is_code() && !is_found[problem]
                : contains(starts, file) && programs_[problem].empty()) {
          add_if_named(*file, files);
        }
      }
    }
  }

  void add_if_named(const WorkFile& file, const WorkFiles& pool) {
    const std::optional<size_t> problem = problem_of(file);
    if (problem && *problem >= programs_.size()) fates_.passed_over.insert(&file);
    if (!problem || *problem >= programs_.size()) return;
    programs_[*problem].push_back(program_around(file, pool, *problem));
  }

  /// The program made of the file and what it uses, or of a main file that uses it.
  ProgramFiles program_around(const WorkFile& file, const WorkFiles& pool, size_t problem) const {
    ProgramFiles program{{&file}, &file, file.item->shown, depth_of(file.folder)};
    program.is_library = names_.takes_libraries(problem);
    if (program.is_library && file.is_code() && is_studied_) {
      program.files = library_around(file, pool, problem, names_);
    } else if (is_source_file(&file) && is_studied_) {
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

  /// The programs in the folder that encloses `member` and lies `depth` folders down.
  Programs programs_in_folder(const WorkFile& member, size_t depth, WorkFiles pool,
                              size_t problem) const {
    std::string folder = member.folder;
    while (depth_of(folder) > depth) folder = engine::folder_of(folder);
    std::erase_if(pool, [&](const WorkFile* file) { return !file->folder.starts_with(folder); });
    Programs programs = programs_in(
        without_other_problems(pool, starts_among(pool), folder, problem, names_), problem);
    for (ProgramFiles& program : programs) {
      if (program.start == nullptr) program.shown = shown_folder(member, depth);
      program.depth = depth - 1;
    }
    return programs;
  }

  WorkFiles all_files() const {
    return transformed(files_, [](const WorkFile& file) { return &file; });
  }

  /// Empty if this upload does not have what was chosen.
  Programs chosen_programs(const ChosenFiles& choice) const {
    WorkFiles files = all_files();
    std::erase_if(files, [&](const WorkFile* file) { return !choice.items.contains(file->item); });
    if (files.empty()) return {};
    Programs programs =
        choice.path.ends_with('/')
            ? programs_in_folder(*files.front(), depth_of(choice.path), files, choice.problem)
            : transformed(files, [&](const WorkFile* file) {
                return program_around(*file, all_files(), choice.problem);
              });
    for (ProgramFiles& program : programs) {
      program.repairs.push_back(fmt::format("{} was taken for {}, as the teacher chose.",
                                            choice.path, names_.ids()[choice.problem]));
    }
    return programs;
  }

  /// An override's choice replaces the programs found by name, and counts for no other problem.
  void take_choices(const std::vector<ChosenFiles>& choices) {
    std::set<const WorkFile*> claimed;
    for (const ChosenFiles& choice : choices) {
      fates_.chosen.insert(choice.problem);
      Programs& programs = programs_[choice.problem];
      for (const ProgramFiles& named : std::exchange(programs, chosen_programs(choice))) {
        record_loss(named,
                    {choice.problem, fmt::format("the teacher chose {} for {}", choice.path,
                                                 names_.ids()[choice.problem])},
                    fates_);
      }
      for (const ProgramFiles& program : programs) {
        for (const WorkFile* file : program.files) {
          if (choice.items.contains(file->item)) claimed.insert(file);
        }
      }
    }
    const auto is_claimed = [&](const ProgramFiles& program) {
      if (program.start != nullptr) return claimed.contains(program.start);
      return holds_source({program}) && std::ranges::all_of(program.files, [&](auto* file) {
               return claimed.contains(file) || !is_source_file(file);
             });
    };
    for (size_t problem = 0; problem < programs_.size() && !claimed.empty(); ++problem) {
      if (!fates_.chosen.contains(problem)) std::erase_if(programs_[problem], is_claimed);
    }
  }

  /// Guesses a program for each problem that nothing is named after. Sources that cannot start a
  /// program are tried last, since they are mostly parts of another.
  void guess_programs() {
    std::set<const WorkFile*> taken = fates_.passed_over;
    for (const WorkFiles& pool : {starts_among(fates_.loose), fates_.loose}) {
      std::map<size_t, Programs> guessed;
      for (size_t problem = 0; problem < programs_.size(); ++problem) {
        for (const ProgramFiles& program : programs_[problem])
          taken.insert(program.files.begin(), program.files.end());
        if (!holds_source(programs_[problem]) && !fates_.chosen.contains(problem))
          guessed[problem] = {};
      }
      for (const WorkFile* file : pool) {
        if (guessed.empty() || taken.contains(file) || !file->is_code() || file->is_test) continue;
        const std::optional<Guess> guess = guess_problem(*file, names_);
        if (!guess || !is_work_for(*file, guess->problem)) continue;
        for (ProgramFiles& program : guessed_programs(*file, *guess)) {
          taken.insert(program.files.begin(), program.files.end());
          if (guessed.contains(guess->problem))
            guessed[guess->problem].push_back(std::move(program));
        }
      }
      for (auto& [problem, programs] : guessed) {
        const auto is_no_test = [](const ProgramFiles& program) {
          return program.start == nullptr || !is_named_as_a_test(*program.start);
        };
        keep_best(programs, is_no_test, {problem, "taken for a test of " + names_.ids()[problem]},
                  fates_);
        std::ranges::move(programs, std::back_inserter(programs_[problem]));
      }
    }
  }

  Programs guessed_programs(const WorkFile& file, const Guess& guess) const {
    Programs programs =
        guess.folder.empty()
            ? Programs{program_around(file, fates_.loose, guess.problem)}
            : programs_in_folder(file, depth_of(guess.folder), fates_.loose, guess.problem);
    const std::string& name = guess.folder.empty() ? file.name : guess.folder;
    for (ProgramFiles& program : programs) {
      program.is_guess = true;
      program.unnamed_start = to_lower(guess.folder.empty() ? file.original : guess.folder);
      program.repairs.push_back(fmt::format("{} was taken for {}, by a part of its name.", name,
                                            names_.ids()[guess.problem]));
    }
    return programs;
  }

  /// Finds the unjudged files that an unjudged program uses. They need no doubt of their own, since
  /// choosing that program would bring them along.
  void find_spare_helpers() {
    WorkFiles spare = all_files();
    std::erase_if(spare, [&](const WorkFile* file) {
      return !file->is_code() || fates_.used.contains(file) || fates_.passed_over.contains(file);
    });
    const WorkFiles starts = starts_among(spare);
    for (const WorkFile* start : starts) {
      for (const WorkFile* file : files_used_by(*start, spare)) {
        if (!contains(starts, file)) fates_.helpers.insert(file);
      }
    }
  }

  /// Leaves out the code that is named after another problem, unless this one's uses it.
  WorkFiles without_other_libraries(WorkFiles files, size_t problem) const {
    WorkFiles needed;
    for (const WorkFile* file : files) {
      if (file->is_code() && problem_of(*file) == problem && is_studied_) {
        append(needed, files_used_by(*file, files));
      }
    }
    std::erase_if(files, [&](const WorkFile* file) {
      return !needed.empty() && file->is_code() && problem_of(*file) && !contains(needed, file);
    });
    return files;
  }

  /// The files as one program, or as one for each file that could start it.
  Programs programs_in(WorkFiles files, size_t problem) const {
    if (std::ranges::any_of(files, [&](const auto* file) {
          return is_work_for(*file, problem) && !file->is_test;
        })) {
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

  void find_unnamed_programs() {
    WorkFiles files;
    WorkFiles refused;
    const bool has_named = holds_source(programs_[0]);
    std::uint64_t newest = 0;
    for (const ProgramFiles& named : programs_[0]) newest = std::max(newest, serial_of(named));
    for (const WorkFile* file : fates_.loose) {
      // An archive that was uploaded after the named program may be meant to replace it.
      const bool is_newer = !file->folder.empty() && file->item->serial > newest;
      if (fates_.passed_over.contains(file) || (has_named && !is_newer)) continue;
      const auto opens_it = [&](const WorkFile* other) { return other->uses(*file); };
      if (file->is_code() || (fates_.loose.size() <= most_studied_files &&
                              std::ranges::any_of(fates_.loose, opens_it))) {
        files.push_back(file);
      }
      if (file->item->kind == Item::Kind::refused && archive_stem(file->name)) refused = {file};
    }
    const auto is_work = [&](const WorkFile* file) { return is_work_for(*file, 0); };
    if (std::ranges::none_of(files, is_work)) {
      if (!refused.empty()) programs_[0].push_back({refused, refused[0], refused[0]->item->shown});
      return;
    }
    files = without_other_problems(files, starts_among(files), "", 0, names_);
    for (ProgramFiles& program : programs_in(files, 0)) {
      const WorkFiles entries = program.is_library ? WorkFiles{} : starts_among(program.files);
      const WorkFile* face = program.start != nullptr ? program.start
                             : !entries.empty()       ? entries.front()
                                                : *std::ranges::find_if(program.files, is_work);
      program.shown = face->item->shown;
      program.unnamed_start = to_lower(face->original);
      if (!rules_.is_problem_stated) {
        program.repairs.push_back(
            fmt::format("{} was taken for {}, the only problem.", face->name, names_.ids()[0]));
      }
      programs_[0].push_back(std::move(program));
    }
  }

  const FileNames& names_;
  const MatchRules& rules_;
  std::vector<WorkFile> files_;
  bool is_studied_ = false;
  /// For each graded problem.
  std::vector<Programs> programs_;
  FileFates fates_;
  std::vector<Doubt> doubts_;
};

/// Adds the file of each remark and each doubt to the student's own list of unjudged files.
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

}  // namespace

Student match_portfolio(const Portfolio& portfolio, const FileNames& names, const MatchRules& rules,
                        Class& found) {
  Student student = portfolio.student;
  student.download_id = student.id;
  student.candidates.resize(names.graded_count());
  std::vector<ChosenFiles> choices;
  for (const FileChoice& choice : rules.choices) {
    if (choice.student == student.id && !portfolio.uploads.empty())
      choices.push_back(find_chosen_files(choice, portfolio));
  }
  for (const Upload& upload : portfolio.uploads) {
    UploadMatcher matcher(upload, names, rules);
    std::vector<std::vector<HandIn>> candidates = matcher.match(choices);
    for (size_t problem = 0; problem < candidates.size(); ++problem) {
      std::vector<HandIn>& all = student.candidates[problem];
      const size_t earlier = all.empty() ? 0 : all.back().attempt + 1;
      for (HandIn& hand_in : candidates[problem]) {
        hand_in.time = upload.time;
        hand_in.commit = upload.commit;
        hand_in.attempt += earlier;
        all.push_back(std::move(hand_in));
      }
    }
    Leftovers& leftovers = matcher.leftovers;
    found.unknown_names.merge(leftovers.unknown_names);
    list_unjudged(upload, leftovers, found.root, student.unjudged);
    std::ranges::move(leftovers.unmatched, std::back_inserter(found.unmatched));
    for (Doubt& doubt : leftovers.doubts) doubt.students = {student.id};
    std::ranges::move(leftovers.doubts, std::back_inserter(found.doubts));
  }
  return student;
}

}  // namespace judge::classroom
