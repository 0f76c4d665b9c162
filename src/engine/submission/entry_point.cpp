#include "engine/submission/entry_point.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/outline.hpp"

namespace judge::engine {
namespace {

using language::Outline;

constexpr int unnamed = 4;

int rank_by_name(const std::string& name, const std::string& problem_id) {
  const std::string stem = to_lower(fs::path(name).stem().native());
  if (stem == "__main__" && !contains(name, '/')) return 0;
  if (stem == "main") return 1;
  if (stem == to_lower(problem_id)) return 2;
  return contains(split_words("__main__ solution solve program index"), stem) ? 3 : unnamed;
}

class EntryChooser {
 public:
  EntryChooser(Sources& sources, const std::string& problem_id)
      : sources_(sources), problem_id_(problem_id) {
    const bool is_all_tests = std::ranges::all_of(sources.compiled, is_in_test_folder);
    for (const File& file : sources.files) {
      if (!contains(sources.compiled, file.name)) continue;
      const Outline& outline = outlines_[file.name] = language::outline_of(file);
      // A unit test uses the program's files without being the program.
      if (outline.is_unit_test || is_named_as_test(file.name)) continue;
      if (is_in_test_folder(file.name) && !is_all_tests) continue;
      included_.insert(outline.includes.begin(), outline.includes.end());
      for (const std::string& word : outline.imports) {
        if (word != fs::path(file.name).stem()) imported_.insert(word);
      }
    }
  }

  void choose(bool is_stated) {
    const auto by_rank = [&](const std::string& name) { return rank(name); };
    if (!is_stated) sources_.main = std::ranges::min(sources_.compiled, {}, by_rank);
    const bool is_guess =
        !is_stated && std::ranges::count(sources_.compiled, rank(sources_.main), by_rank) > 1;
    const std::vector<std::string> left_out = leave_out_strangers();
    const bool starts_from_main = runs_from_source(*sources_.language);
    if (!left_out.empty()) {
      sources_.notes.push_back(fmt::format("{} was judged, without {}.",
                                           printable_line(sources_.main),
                                           printable_line(join(left_out, ", "), 200)));
    } else if (starts_from_main && !is_stated && !is_named_as_main(sources_.main, problem_id_)) {
      sources_.notes.push_back(
          fmt::format("No file is named main, so {} was run.", printable_line(sources_.main)));
    }
    // Java compiles every main method, and Rust and Pascal only the one file.
    const bool had_rival = !left_out.empty() || outlines_.at(sources_.main).defines_main;
    if (is_guess && (starts_from_main || had_rival)) {
      sources_.doubts.push_back(
          {.cause = unclear_program,
           .reason = fmt::format("{} was judged, but another file may be the one that was meant",
                                 printable_line(sources_.main)),
           .remedy = "Try the other file with judge run.",
           .override_keys = manual_score});
    }
  }

 private:
  static bool is_named_as_test(const std::string& name) {
    const std::string stem = to_lower(fs::path(name).stem().native());
    return stem.starts_with("test_") || stem.ends_with("_test") || stem.ends_with(".test") ||
           stem.ends_with(".spec") || stem.ends_with(".config") || name == "setup.py" ||
           stem == "conftest";
  }

  /// Lower is likelier to start the program.
  std::vector<std::ptrdiff_t> rank(const std::string& name) const {
    const Outline& outline = outlines_.at(name);
    const int by_name = rank_by_name(name, problem_id_);
    const bool is_test = by_name == unnamed && (outline.is_unit_test || is_named_as_test(name));
    const bool is_used =
        included_.contains(fs::path(name).filename()) || imported_.contains(fs::path(name).stem());
    // A script needs no main function, so its name says as much as one would.
    const bool starts =
        outline.defines_main || (runs_from_source(*sources_.language) && by_name < unnamed &&
                                 !is_used && (by_name <= 1 || outline.reads_input));
    return {is_test,
            !starts,
            is_in_test_folder(name),
            is_used && by_name > 1,
            by_name,
            std::ranges::count(name, '/'),
            !outline.reads_input};
  }

  /// Whether the file lies in a test folder and the program does not use it. Such a file may need
  /// any test framework. The imports are checked because a Java package may be named test too.
  bool belongs_to_tests(const std::string& name) const {
    if (!is_in_test_folder(name) || is_in_test_folder(sources_.main)) return false;
    const std::string stem = fs::path(name).stem();
    return !imported_.contains("test") && !imported_.contains("tests") &&
           !included_.contains(stem + ".h") && !included_.contains(stem + ".hpp");
  }

  bool is_rival(const std::string& name) const {
    const Outline& outline = outlines_.at(name);
    if (outline.is_unit_test || belongs_to_tests(name)) return true;
    // Any number of Java classes may have a main method, but each class only one source.
    const bool clashes = !sources_.language->java_classes ||
                         fs::path(name).filename() == fs::path(sources_.main).filename();
    return clashes && outline.defines_main && outlines_.at(sources_.main).defines_main;
  }

  /// Takes the sources that are not a part of the program out of `compiled`. Returns their names,
  /// except for those that another source includes.
  std::vector<std::string> leave_out_strangers() {
    std::vector<std::string> rivals;
    if (!contains(sources_.language->compile, "{sources}")) return rivals;
    std::erase_if(sources_.compiled, [&](const std::string& name) {
      if (name == sources_.main) return false;
      if (included_.contains(fs::path(name).filename())) return true;
      if (is_rival(name)) rivals.push_back(name);
      return is_rival(name);
    });
    return rivals;
  }

  Sources& sources_;
  const std::string& problem_id_;
  std::map<std::string, Outline> outlines_;
  std::set<std::string> included_;
  std::set<std::string> imported_;
};

}  // namespace

bool is_named_as_main(const std::string& name, const std::string& problem_id) {
  return rank_by_name(name, problem_id) < unnamed;
}

void choose_entry_point(Sources& sources, const std::string& stated,
                        const std::string& problem_id) {
  const bool names_a_file = contains(sources.compiled, stated);
  sources.main = names_a_file ? stated : sources.compiled.front();
  if (!names_a_file && sources.language->java_classes) sources.main_class = stated;
  if (sources.compiled.size() > 1) EntryChooser(sources, problem_id).choose(names_a_file);
}

}  // namespace judge::engine
