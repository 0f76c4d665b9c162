#include "classroom/match/match.hpp"

#include <fmt/core.h>

#include "base/archive/archive.hpp"
#include "base/strings.hpp"
#include "classroom/match/guess.hpp"
#include "classroom/match/hand_in.hpp"
#include "classroom/match/leftovers.hpp"
#include "classroom/match/programs.hpp"
#include "classroom/match/rivals.hpp"

namespace judge::classroom {
namespace {

/// Finding out which files use which takes time that grows with the square of their number.
constexpr size_t most_studied_files = 200;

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
    finder_.is_studied = code <= most_studied_files;
    for (WorkFile& file : files_) {
      if (finder_.is_studied && files_.size() > 1) file.study(rules.encoding);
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
      for (ProgramFiles& program : finder_.programs_in(files, problem)) {
        if (program.start == nullptr) program.shown = shown_folder(*files.front(), depth_of(path));
        program.depth = depth_of(path) - 1;
        programs_[problem].push_back(std::move(program));
      }
    }
    for (const WorkFile* file : fates_.loose) add_if_named(*file, fates_.loose);
    // sum.zip may hold the other problems too.
    for (const auto& [place, files] : folders) {
      if (place.first >= programs_.size()) continue;
      const WorkFiles starts = finder_.starts_among(files);
      const std::vector<bool> is_found = transformed(programs_, holds_source);
      for (const WorkFile* file : files) {
        const size_t problem = finder_.problem_of(*file).value_or(programs_.size());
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
    const std::optional<size_t> problem = finder_.problem_of(file);
    if (problem && *problem >= programs_.size()) fates_.passed_over.insert(&file);
    if (!problem || *problem >= programs_.size()) return;
    programs_[*problem].push_back(finder_.program_around(file, pool, *problem));
  }

  WorkFiles all_files() const {
    return transformed(files_, [](const WorkFile& file) { return &file; });
  }

  /// Empty if this upload does not have what was chosen.
  Programs chosen_programs(const ChosenFiles& choice) const {
    WorkFiles files = all_files();
    std::erase_if(files, [&](const WorkFile* file) { return !choice.items.contains(file->item); });
    if (files.empty()) return {};
    Programs programs = choice.path.ends_with('/')
                            ? finder_.programs_in_folder(*files.front(), depth_of(choice.path),
                                                         files, choice.problem)
                            : transformed(files, [&](const WorkFile* file) {
                                return finder_.program_around(*file, all_files(), choice.problem);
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
    for (const WorkFiles& pool : {finder_.starts_among(fates_.loose), fates_.loose}) {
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
        if (!guess || !finder_.is_work_for(*file, guess->problem)) continue;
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
            ? Programs{finder_.program_around(file, fates_.loose, guess.problem)}
            : finder_.programs_in_folder(file, depth_of(guess.folder), fates_.loose, guess.problem);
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
    const WorkFiles starts = finder_.starts_among(spare);
    for (const WorkFile* start : starts) {
      for (const WorkFile* file : files_used_by(*start, spare)) {
        if (!contains(starts, file)) fates_.helpers.insert(file);
      }
    }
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
    const auto is_work = [&](const WorkFile* file) { return finder_.is_work_for(*file, 0); };
    if (std::ranges::none_of(files, is_work)) {
      if (!refused.empty()) programs_[0].push_back({refused, refused[0], refused[0]->item->shown});
      return;
    }
    files = without_other_problems(files, finder_.starts_among(files), "", 0, names_);
    for (ProgramFiles& program : finder_.programs_in(files, 0)) {
      const WorkFiles entries =
          program.is_library ? WorkFiles{} : finder_.starts_among(program.files);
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
  ProgramFinder finder_{names_};
  /// The programs that were found for each graded problem.
  std::vector<Programs> programs_;
  FileFates fates_;
  std::vector<Doubt> doubts_;
};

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
