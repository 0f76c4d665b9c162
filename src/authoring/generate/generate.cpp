#include "authoring/generate/generate.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "authoring/generate/folder.hpp"
#include "authoring/generate/fresh.hpp"
#include "authoring/generate/hand_written.hpp"
#include "base/folder_lock.hpp"
#include "base/strings.hpp"

namespace judge::authoring {
namespace {

using Differences = std::vector<Generation::Difference>;

std::string gen_command_for(const Problem& problem) {
  return "judge gen " + shell_quote(display_path(problem.folder));
}

std::string input_path_of(const std::string& test) { return "data/" + test + ".in"; }

/// Generates the recipe's tests and validates the hand-written ones, whose names it returns.
std::vector<std::string> generate_and_validate(Engine& engine, const Problem& problem,
                                               const TestFolder& folder,
                                               const std::optional<gen::Lock>& lock,
                                               FreshFiles& fresh, const OnProgress& progress) {
  const gen::Recipe recipe = recipe_of(problem);
  generate_fresh(engine, problem, recipe, fresh, progress);
  std::vector<std::string> names = folder.unlisted_tests(lock);
  std::erase_if(names,
                [&](const auto& name) { return fresh.hashes().contains(input_path_of(name)); });
  validate_hand_written(engine, problem, recipe, names);
  return names;
}

/// Notes the inputs that occur twice in a group. They are not dropped, because whether a case
/// exists would then depend on the other entries. Groups are scored separately, so two groups may
/// share an input.
void note_repeated_inputs(const TestFolder& folder, const FreshFiles& fresh,
                          const std::vector<std::string>& hand_written, Generation& result) {
  std::map<std::string, std::string> hashes = fresh.hashes();
  for (const std::string& name : hand_written) {
    hashes[input_path_of(name)] = folder.hash_of(input_path_of(name));
  }
  std::map<std::pair<fs::path, std::string>, std::string> first_with;
  std::vector<std::string> repeats;
  for (const auto& [path, hash] : hashes) {
    const fs::path file = path;
    if (!path.starts_with("data/secret/") || !path.ends_with(".in")) continue;
    const std::string name = file.lexically_relative("data").replace_extension();
    if (folder.has("data/" + name + ".yaml")) continue;
    const auto [first, is_new] = first_with.emplace(std::pair(file.parent_path(), hash), name);
    if (!is_new) repeats.push_back(fmt::format("{} repeats {}", name, first->second));
  }
  if (repeats.empty()) return;
  constexpr size_t most_named = 3;
  const size_t count = repeats.size();
  repeats.resize(std::min(count, most_named));
  result.notes.push_back(fmt::format(
      "{}{}; under per-test credit, such an input counts more than once", join(repeats, ", "),
      count > most_named ? fmt::format(", and {} more repeat others", count - most_named) : ""));
}

Differences compare_fresh(const FreshFiles& fresh, const gen::Lock& lock) {
  Differences differences;
  for (const auto& [path, hash] : fresh.hashes()) {
    const auto locked = lock.files.find(path);
    if (locked == lock.files.end()) {
      differences.push_back({path, "is made by the recipe, but is not in the lock"});
    } else if (locked->second != hash) {
      differences.push_back({path, "comes out differently when generated again"});
    }
  }
  for (const auto& [path, hash] : lock.files) {
    if (fresh.hashes().contains(path)) continue;
    differences.push_back({path, "is in the lock, but is no longer made by the recipe"});
  }
  return differences;
}

void compare_disk(const TestFolder& folder, const gen::Lock& lock, Generation& result) {
  const auto is_secret = [](const std::string& path) { return path.starts_with("data/secret/"); };
  const bool was_generated = std::ranges::any_of(lock.files, [&](const auto& file) {
    return is_secret(file.first) && folder.has(file.first);
  });
  if (!was_generated)
    result.notes.emplace_back("the lock's secret data has not been generated here yet");
  for (const auto& [path, hash] : lock.files) {
    if (!folder.has(path)) {
      if (was_generated) result.differences.push_back({path, "is missing"});
    } else if (folder.hash_of(path) != hash) {
      result.differences.push_back({path, "differs from the lock on disk"});
    }
  }
  for (const std::string& path : folder.leftovers(lock)) {
    result.differences.push_back({path, "is left over from an earlier recipe"});
  }
}

/// Throws where fresh data contradicts the lock. An edited recipe may give other tests than the
/// lock has. But other answers to the same inputs, or other tests from the same sources, are
/// refused until the author accepts them with judge gen.
void require_agreement(const Problem& problem, const FreshFiles& fresh, const gen::Lock& lock,
                       const std::string& sources) {
  for (const auto& [path, reason] : compare_fresh(fresh, lock)) {
    const Location where{display_path(lock_path_of(problem))};
    if (lock.sources == sources) {
      throw Error(where, fmt::format("{} {}, though its sources are unchanged", path, reason),
                  "A generator or the reference may depend on the clock or the machine. To accept "
                  "the new data, run: " +
                      gen_command_for(problem));
    }
    const std::string input = fs::path(path).replace_extension(".in");
    if (path.ends_with(".ans") && lock.files.contains(input) && fresh.hashes().contains(input) &&
        lock.files.at(input) == fresh.hashes().at(input)) {
      throw Error(where, fmt::format("the reference no longer gives the locked answer {}", path),
                  "If it is right now, run: " + gen_command_for(problem));
    }
  }
}

class TestProvider {
 public:
  TestProvider(Engine& engine, const Problem& problem)
      : engine_(engine), problem_(problem), sources_(hash_test_sources(problem)) {}

  /// The tests in that folder, or nothing if its data is incomplete or out of date.
  std::optional<ProvidedTests> find_in(const fs::path& package) const {
    const std::optional<gen::Lock> lock = read_lock(lock_path_of(problem_));
    const TestFolder folder(package, engine_.store);
    const std::optional<gen::Lock>& current =
        lock && lock->sources == sources_ ? lock : folder.record();
    if (!current || current->sources != sources_ || !folder.holds(*current)) return {};
    return provided(package, lock && lock->files != current->files);
  }

  ProvidedTests generate_in(const fs::path& package, const OnProgress& progress) const {
    const fs::path lock_path = lock_path_of(problem_);
    const std::optional<gen::Lock> lock = read_lock(lock_path);
    FreshFiles fresh;
    generate_fresh(engine_, problem_, recipe_of(problem_), fresh, progress);
    if (lock) require_agreement(problem_, fresh, *lock, sources_);
    try {
      TestFolder(package, engine_.store).install(fresh, sources_, lock, TestFolder::Edits::refuse);
    } catch (const Error& error) {
      if (error.where().file.empty()) throw;
      // The error names the package's file and not the copy's, since that is where it must be
      // mended.
      const fs::path file = fs::absolute(error.where().file);
      if (!is_within(file, package)) throw;
      throw Error({display_path(problem_.folder / file.lexically_relative(package))},
                  error.message(), error.remedy());
    }
    if (!lock && ::access(lock_path.parent_path().c_str(), W_OK) == 0) {
      write_file(lock_path, gen::Lock{sources_, fresh.hashes()}.text());
    }
    return provided(package, lock && lock->files != fresh.hashes());
  }

 private:
  ProvidedTests provided(const fs::path& package, bool is_lock_outdated) const {
    if (!is_lock_outdated) return {package};
    return {
        package,
        {fmt::format("the tests follow the edited recipe and differ from {}; update it with: {}",
                     display_path(lock_path_of(problem_)), gen_command_for(problem_))}};
  }

  Engine& engine_;
  const Problem& problem_;
  std::string sources_;
};

/// Makes `copy` hold the package's problem.yaml and data, unless it does already.
void copy_test_data(const Problem& problem, const TestFolder& folder, const fs::path& copy) {
  std::vector<File> settings;
  Hasher hasher;
  package::PackageTree tree(problem.folder);
  std::vector<fs::path> paths = {"problem.yaml", "data/test_group.yaml", "data/secret/.generated"};
  // An interactive or multi-pass package does not load without its validator.
  if (const auto validator = tree.find("output_validator")) {
    for (const fs::path& file : tree.check_contents(*validator)) {
      paths.push_back(file.lexically_relative(tree.root()));
    }
  }
  for (const fs::path& path : paths) {
    const auto entry = tree.find(path);
    if (!entry) continue;
    settings.push_back({path, read_file(entry->path)});
    hasher.add(path.native()).add(settings.back().content);
  }
  const std::string origin = hasher.add(folder.fingerprint()).finish().hex();
  const fs::path mark = copy / ".origin";
  if (fs::exists(mark) && read_file(mark) == origin) return;
  fs::remove(mark);
  fs::remove_all(copy / "data");
  for (const File& file : settings) write_file(copy / file.name, file.content);
  for (const std::string& path : folder.files()) {
    write_file(copy / path, read_file(problem.folder / path));
  }
  write_file(mark, origin);
}

}  // namespace

Generation generate_tests(Engine& engine, const Problem& problem, const OnProgress& progress) {
  const Fd exclusive = lock_folder(problem.folder);
  const fs::path lock_path = lock_path_of(problem);
  const std::optional<gen::Lock> old_lock = read_lock(lock_path);
  const std::string sources = hash_test_sources(problem);
  const TestFolder folder(problem.folder, engine.store);
  FreshFiles fresh;
  const auto hand_written =
      generate_and_validate(engine, problem, folder, old_lock, fresh, progress);

  Generation result = folder.install(fresh, sources, old_lock, TestFolder::Edits::set_aside);
  result.problem = problem.id;
  append(result.notes, fresh.notes);
  note_repeated_inputs(folder, fresh, hand_written, result);
  const gen::Lock lock{sources, fresh.hashes()};
  if (old_lock && old_lock->sources == sources && old_lock != lock) {
    result.notes.emplace_back(
        "the data differs from the old lock though its sources are unchanged; a generator or the "
        "reference may depend on the clock or the machine");
  }
  if (old_lock != lock) write_file(lock_path, lock.text());
  return result;
}

Generation check_tests(Engine& engine, const Problem& problem, const OnProgress& progress) {
  const Fd exclusive = lock_folder(problem.folder);
  const std::optional<gen::Lock> lock = read_lock(lock_path_of(problem));
  const TestFolder folder(problem.folder, engine.store);
  FreshFiles fresh;
  generate_and_validate(engine, problem, folder, lock, fresh, progress);

  Generation result{.problem = problem.id, .tests = fresh.tests()};
  if (!lock) {
    result.differences.push_back({package::lock_file, "is missing"});
    return result;
  }
  result.differences = compare_fresh(fresh, *lock);
  compare_disk(folder, *lock, result);
  return result;
}

ProvidedTests provide_tests(Engine& engine, const Problem& problem,
                            const std::function<fs::path()>& spare_folder,
                            const OnProgress& progress) {
  const TestProvider provider(engine, problem);
  // Another judge may be writing the files that this looks at.
  const Fd exclusive = lock_folder(problem.folder);
  if (std::optional<ProvidedTests> found = provider.find_in(problem.folder)) return *found;
  const TestFolder folder(problem.folder, engine.store);
  if (folder.is_writable()) return provider.generate_in(problem.folder, progress);

  const fs::path copy = spare_folder();
  fs::create_directories(copy);
  copy_test_data(problem, folder, copy);
  if (std::optional<ProvidedTests> found = provider.find_in(copy)) return *found;
  return provider.generate_in(copy, progress);
}

}  // namespace judge::authoring
