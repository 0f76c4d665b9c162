#include "export/autograder.hpp"

#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>

#include "base/archive/archive.hpp"
#include "base/archive/zip.hpp"
#include "base/strings.hpp"
#include "base/yaml/writing.hpp"
#include "base/yaml/yaml.hpp"
#include "export/assets.hpp"
#include "package/tree.hpp"
#include "package/unit_tests.hpp"
#include "package/variants.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::exporting {
namespace {

/// The folder is named by a number, since an id may hold characters that not every unzip keeps.
std::string exported_folder(size_t index) { return fmt::format("problems/{}", index + 1); }

/// The judge.yaml for the autograder. It holds only what decides a score, because Gradescope has
/// its own roster, deadlines and late rules.
std::string exported_course(const Course& course, const std::vector<CourseProblem>& entries) {
  const Yaml original = course.file.empty() ? Yaml::parse("", "") : Yaml::load(course.file);
  YamlDraft exported;
  for (const char* key : {"title", "encoding", "prompts", "give_up_after", "penalties", "limits",
                          "languages", "frameworks"}) {
    if (original[key]) exported[key] = original[key];
  }
  const std::vector<Yaml::Entry> listed = course::problem_entries(original["problems"]);
  for (size_t index = 0; index < entries.size(); ++index) {
    const CourseProblem& entry = entries[index];
    YamlDraft& problem = exported["problems"][entry.id];
    problem["path"] = exported_folder(index);
    if (!entry.is_listed && entry.points != CourseProblem().points)
      problem["points"] = entry.points;
    if (const auto time = entry.limits.time) {
      problem["limits"]["time"] = fmt::format("{}ms", static_cast<double>(time->count()) / 1e3);
    }
    if (const auto memory = entry.limits.memory) {
      problem["limits"]["memory"] = fmt::format("{}KiB", memory->count / 1024);
    }
    for (const auto& [id, settings] : listed) {
      if (entry.where.file.empty() || id.text() != entry.id) continue;
      for (const auto& [key, value] : settings.entries()) {
        if (key.text() != "path" && key.text() != "limits") problem[key.text()] = value;
      }
    }
  }
  return exported.text();
}

void add_package_entry(ZipWriter& zip, package::PackageTree& tree,
                       const package::PackageTree::Entry& entry, const fs::path& folder) {
  for (const fs::path& file : tree.check_contents(entry)) {
    const bool is_executable =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    zip.add(folder / file.lexically_relative(tree.root()), read_file(file),
            is_executable ? ZipWriter::Mode::executable : ZipWriter::Mode::plain);
  }
}

/// Adds every visible file. Formats other than ICPC's may name their files anything, and may need
/// their solutions to make answers.
void add_whole_folder(ZipWriter& zip, package::PackageTree& tree, const fs::path& from,
                      const fs::path& to) {
  for (const package::PackageTree::Entry& entry : tree.list_visible(from)) {
    if (entry.is_folder) {
      add_whole_folder(zip, tree, entry.path, to);
    } else {
      add_package_entry(zip, tree, entry, to);
    }
  }
}

/// Adds the reference solution, which is needed to list the cases, and the jars, because
/// Gradescope's image may have other versions than this host.
void add_needs_of_unit_tests(ZipWriter& zip, package::PackageTree& tree, const Problem& problem,
                             const fs::path& folder) {
  if (const package::FiledSolution* reference = problem.reference()) {
    const fs::path& path = reference->source.path;
    add_package_entry(zip, tree, {.path = path, .is_folder = folder_exists(path)}, folder);
  }
  for (const File& jar : problem.unit_tests->sample.jars) {
    zip.add(
        folder / package::unit_tests_folder / "support/exported" / fs::path(jar.name).filename(),
        jar.content);
  }
}

/// Adds a problem with its generated data but without its recipe, so that the data counts as plain
/// data. An ICPC package's solutions are left out.
void add_package(ZipWriter& zip, const Problem& problem, const fs::path& folder) {
  const std::vector<std::string> left_out = {"data", "generators", "submissions", "solution",
                                             "properties.cpp"};
  package::PackageTree package(problem.folder);
  for (const auto& tool : {problem.checker, problem.interactor}) {
    if (!tool || tool->resources.empty() || is_within(tool->resources.back(), problem.folder))
      continue;
    // The tool uses a testlib.h from elsewhere on this host, so that goes along.
    zip.add(folder / "testlib.h", read_file(tool->resources.back()));
    break;
  }
  if (!problem.is_icpc()) return add_whole_folder(zip, package, package.root(), folder);
  for (const package::PackageTree::Entry& entry : package.list(package.root()).entries) {
    if (!contains(left_out, entry.name)) add_package_entry(zip, package, entry, folder);
  }
  if (const auto hidden = package.find(".timelimit"))
    add_package_entry(zip, package, *hidden, folder);
  if (problem.unit_tests) return add_needs_of_unit_tests(zip, package, problem, folder);
  // The data folder is found from a test's path. If the package cannot be written to, its data was
  // generated elsewhere.
  const Test& test = problem.tests.front();
  fs::path data = test.input.parent_path();
  for (auto depth = std::ranges::count(test.name, '/'); depth > 0; --depth)
    data = data.parent_path();
  package::PackageTree holder(data.parent_path());
  add_package_entry(zip, holder, {.path = holder.root() / data.filename(), .is_folder = true},
                    folder);
}

struct LoadedObject {
  fs::path path;
  bool is_loader = false;
};

std::vector<LoadedObject> loaded_objects() {
  std::vector<LoadedObject> objects;
  ::dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* list) {
        // The program itself has no name here, and the kernel's vDSO has no folder.
        if (contains(std::string_view(object->dlpi_name), '/')) {
          static_cast<std::vector<LoadedObject>*>(list)->push_back(
              {object->dlpi_name, object->dlpi_addr == ::getauxval(AT_BASE)});
        }
        return 0;
      },
      &objects);
  return objects;
}

/// Gradescope's image has other libraries than this host, so judge takes its own along, with their
/// loader. Started that way, /proc/self/exe names the loader. The supervisor is looked for beside
/// that, so both go in bin/.
void add_running_judge(ZipWriter& zip) {
  constexpr auto executable = ZipWriter::Mode::executable;
  zip.add("bin/judge", read_file("/proc/self/exe"), executable);
  zip.add("bin/judge-supervisor", read_file(sandbox::supervisor_path()), executable);
  std::vector<std::string> names;
  for (const auto& [path, is_loader] : loaded_objects()) {
    const std::string name = path.filename();
    if (path.parent_path().filename() == "gconv" || contains(names, name)) continue;
    names.push_back(name);
    zip.add(is_loader ? "bin/loader" : "lib/" + name, read_file(path), executable);
    // iconv loads its converters late, and they must match the C library.
    const fs::path converters = fs::canonical(path).parent_path() / "gconv";
    if (!name.starts_with("libc.so") || !fs::is_directory(converters)) continue;
    package::PackageTree tree(converters);
    add_package_entry(zip, tree, {.path = tree.root(), .is_folder = true}, "lib/gconv");
  }
}

/// Whether a submission or one of the package's programs may be in this language.
bool may_need(const Problem& problem, const Language& language, const Course& course) {
  if (problem.unit_tests) {
    const Language& usual =
        *language::find_language(course.languages, problem.unit_tests->framework.language);
    return std::ranges::find_first_of(usual.extensions, language.extensions) !=
           usual.extensions.end();
  }
  // Languages are matched by extension too, since the course may give .py files to PyPy.
  const auto allows = [&](const std::string& code) {
    const Language* plain =
        language::find_language(course.languages, package::plain_language(code));
    return code == language.id ||
           (plain != nullptr &&
            std::ranges::find_first_of(plain->extensions, language.extensions) !=
                plain->extensions.end());
  };
  return problem.checker || problem.interactor || problem.grader || problem.languages.empty() ||
         std::ranges::any_of(problem.languages, allows);
}

std::string packages_to_install(const Course& course, const std::vector<Problem>& problems) {
  std::vector<std::string> packages;
  const auto add = [&](std::string_view names) {
    for (const std::string& name : split_words(names)) {
      if (!contains(packages, name)) packages.push_back(name);
    }
  };
  for (const Problem& problem : problems) {
    for (const Language& language : course.languages) {
      if (!may_need(problem, language, course)) continue;
      add(language.package);
      if (language.instruments == language::Instruments::native) add("valgrind");
    }
    if (problem.unit_tests && problem.unit_tests->sample.jars.empty())
      add(problem.unit_tests->framework.package);
    for (const std::string& code : problem.languages) {
      if (const auto* variant = package::find_variant(code)) add(variant->package);
    }
  }
  for (const Problem& problem : problems) {
    if (problem.penalties.counts_memory_errors()) add("valgrind");
  }
  // gcc only recommends the C library's headers, and setup.sh installs nothing that is recommended.
  if (contains(packages, "gcc")) add("libc6-dev");
  return join(packages, "\n") + "\n";
}

}  // namespace

std::string autograder_zip(const Course& course, const Autograder& autograder) {
  ZipWriter zip;
  zip.add("setup.sh", embedded::setup_sh(), ZipWriter::Mode::executable);
  zip.add("run_autograder", embedded::run_autograder(), ZipWriter::Mode::executable);
  zip.add("packages.txt", packages_to_install(course, autograder.problems));
  zip.add("sandbox.txt", autograder.is_unconfined ? "none\n" : "auto\n");
  zip.add("course/judge.yaml", exported_course(course, autograder.entries));
  for (size_t index = 0; index < autograder.problems.size(); ++index) {
    add_package(zip, autograder.problems[index], "course/" + exported_folder(index));
  }
  add_running_judge(zip);
  return zip.finish();
}

bool is_autograder_zip(const fs::path& file) {
  std::vector<std::string> unseen{"run_autograder", "course/judge.yaml", "bin/judge-supervisor"};
  if (!file_exists(file)) return false;
  try {
    ArchiveReader reader(file);
    while (const std::optional<ArchiveEntry> entry = reader.next()) std::erase(unseen, entry->name);
  } catch (const Error&) {
    return false;
  }
  return unseen.empty();
}

}  // namespace judge::exporting
