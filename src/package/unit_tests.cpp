#include "package/unit_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "language/outline.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

using language::Framework;

constexpr const char* installed_jars = "/usr/share/java";
constexpr Bytes largest_unit_tests = mib(64);
constexpr size_t most_unit_files = 500;
constexpr size_t longest_define = 999;

std::string file_name(const std::string& path) { return fs::path(path).filename(); }

std::string with_jar_extension(const std::string& name) {
  return name.ends_with(".jar") ? name : name + ".jar";
}

bool has_name(const std::vector<File>& files, const std::string& name) {
  return std::ranges::find(files, name, &File::name) != files.end();
}

/// A teacher may put the files of one solution straight into accepted/.
void join_loose_solution(Problem& problem) {
  std::vector<fs::path> loose;
  for (const FiledSolution& solution : problem.solutions) {
    if (solution.folder != "accepted") continue;
    if (folder_exists(solution.source.path)) return;
    loose.push_back(solution.source.path);
  }
  const auto needs_company = [&](const fs::path& file) {
    if (language::is_header_file(file) || file.extension() == ".java") return true;
    const language::Outline outline =
        language::outline_of(read_file(file), language::syntax_of(file));
    return std::ranges::any_of(loose, [&](const fs::path& other) {
      return other != file && outline.modules.contains(other.stem());
    });
  };
  if (loose.size() < 2 || std::ranges::none_of(loose, needs_company)) return;
  const auto first = std::ranges::find(problem.solutions, "accepted", &FiledSolution::folder);
  first->source.name = "accepted";
  first->source.path = loose.front().parent_path();
  std::erase_if(problem.solutions, [](const FiledSolution& solution) {
    return solution.folder == "accepted" && solution.source.name != "accepted";
  });
}

class UnitReader {
 public:
  UnitReader(PackageTree& tree, const Course& course, Problem& problem)
      : tree_(tree),
        course_(course),
        problem_(problem),
        folder_(tree.root() / unit_tests_folder),
        settings_(Yaml::parse("", display_path(folder_ / unit_settings_file))) {}

  UnitTests read() {
    read_folders();
    settings_.allow_keys({"framework", "defines", "jars", "run_disabled", "files", "cases"});
    choose_framework();
    read_settings();
    set_aside(support_, tests_.sample);
    set_aside(sample_, tests_.sample);
    tests_.secret.jars = tests_.sample.jars;
    set_aside(tests_.secret.files, tests_.secret);
    add_installed_jars(tests_.sample);
    add_installed_jars(tests_.secret);
    divide();
    read_reference();
    Hasher hasher;
    wire::Writer all;
    all(tests_.framework, tests_.common, tests_.sample, tests_.secret);
    all(tests_.framework_header, tests_.defines, tests_.runs_disabled, tests_.expected_files);
    all(tests_.reference);
    tests_.digest = hasher.add(all.take()).finish();
    return std::move(tests_);
  }

 private:
  std::vector<File> read_files(const PackageTree::Entry& entry) {
    std::vector<File> files;
    for (const fs::path& path : tree_.check_contents(entry)) {
      const fs::path name = entry.is_folder ? path.lexically_relative(entry.path) : path.filename();
      const auto is_litter = [](const fs::path& part) {
        return part.native().starts_with('.') || part == "__pycache__" ||
               is_system_litter(part.native());
      };
      if (std::ranges::any_of(name, is_litter) || name.extension() == ".class") continue;
      size_.count += fs::file_size(path);
      if (size_ > largest_unit_tests || ++count_ > most_unit_files) {
        throw Error({shown_path(folder_)},
                    fmt::format("the tests and the reference hold more than {} or {}",
                                to_string(largest_unit_tests), count_of(most_unit_files, "file")),
                    "Remove what they do not need, such as build folders.");
      }
      const bool is_source = language::is_header_file(name) ||
                             language::language_of_file(course_.languages, name) != nullptr;
      std::string bytes = read_file(path);
      files.push_back({name, is_source ? decode_text(std::move(bytes), problem_.encoding).text
                                       : std::move(bytes)});
    }
    std::ranges::sort(files, {}, &File::name);
    return files;
  }

  void read_folders() {
    const std::vector<std::string> known{"sample", "secret", "support",
                                         std::string(unit_settings_file)};
    for (const PackageTree::Entry& entry : tree_.list_visible(folder_)) {
      const std::string name = to_lower(entry.name);
      if (name.starts_with("readme")) continue;
      if (!contains(known, name) || entry.is_folder == (name == unit_settings_file)) {
        const std::string guess = did_you_mean(name, known);
        throw Error({shown_path(entry.path)}, "judge does not read this",
                    guess.empty() ? "Move it into sample/, secret/ or support/ beside it." : guess);
      }
      if (!entry.is_folder) {
        settings_ = Yaml::load(entry.path);
        continue;
      }
      append(name == "sample"   ? sample_
             : name == "secret" ? tests_.secret.files
                                : support_,
             read_files(entry));
    }
  }

  bool is_source(const File& file, const Framework& framework) const {
    const Language* language = language::find_language(course_.languages, framework.language);
    const std::string extension = fs::path(file.name).extension();
    return language != nullptr && (contains(language->extensions, extension) ||
                                   contains(language->also_compiles, extension));
  }

  bool is_marked(const File& file, const Framework& framework) const {
    return (is_source(file, framework) || language::is_header_file(file.name)) &&
           !language::marked_line(file, framework.marks).empty();
  }

  void choose_framework() {
    std::vector<File> all = sample_;
    append(all, tests_.secret.files);
    append(all, support_);
    const std::vector<Framework>& known = course_.frameworks;
    const Yaml stated = settings_["framework"];
    const auto found = std::ranges::find_if(known, [&](const Framework& framework) {
      if (stated) return to_lower(replace_all(stated.text(), " ", "")) == framework.id;
      return std::ranges::any_of(all, [&](const File& file) { return is_marked(file, framework); });
    });
    if (found == known.end() && stated) {
      stated.fail(fmt::format("unknown framework '{}'", printable_line(stated.text())),
                  suggest(stated.text(), transformed(known, &Framework::id)));
    }
    if (found == known.end()) {
      throw Error({shown_path(folder_)}, "no file here uses a test framework that judge knows",
                  fmt::format("Put test sources in sample/ and secret/. judge knows {}.",
                              join(transformed(known, &Framework::name), ", ")));
    }
    tests_.framework = language::with_extras(*found, all);
    // Tests in another language would be passed over, and the marks would lack them.
    for (const Framework& other : known) {
      for (const File& file : other.language == found->language ? std::vector<File>() : all) {
        if (!is_source(file, other) || !is_marked(file, other)) continue;
        throw Error({shown_path(folder_)},
                    fmt::format("{} is for {}, and other tests are for {}",
                                printable_line(file.name), other.name, found->name),
                    "Make a problem for each language.");
      }
    }
  }

  void read_settings() {
    static const std::regex define(R"([A-Za-z_]\w*(=[^\n]*)?)");
    for (const std::string& text : settings_["defines"].texts()) {
      tests_.defines.push_back(text.starts_with("-D") ? text.substr(2) : text);
      if (text.size() > longest_define) {
        settings_["defines"].fail(fmt::format("a define may have at most {} bytes", longest_define),
                                  "Put a longer one in a header in unit_tests/support/.");
      }
      if (std::regex_match(tests_.defines.back(), define)) continue;
      settings_["defines"].fail(fmt::format("'{}' is no define", printable_line(text, 60)),
                                "Write a list such as [RUN_ALL_TESTS, SIZE=100].");
    }
    if (const Yaml value = settings_["run_disabled"]) tests_.runs_disabled = value.boolean();
    tests_.expected_files = transformed(settings_["files"].texts(), file_name);
    for (const auto& [name, id] : settings_["cases"].entries()) {
      tests_.stated_cases.push_back({id.text(), name.text()});
    }
  }

  /// Takes out the jars, and a copy of the framework.
  void set_aside(std::vector<File>& files, UnitSide& side) {
    const std::string header = file_name(tests_.framework.single_header);
    std::erase_if(files, [&](const File& file) {
      if (file.name.ends_with(".jar")) {
        add_jar(side, file_name(file.name), file.content);
        return true;
      }
      if (file_name(file.name) == header) tests_.framework_header = file.content;
      return file_name(file.name) == header;
    });
  }

  static void add_jar(UnitSide& side, const std::string& name, std::string content) {
    const std::string path = ".jars/" + name;
    if (!has_name(side.jars, path)) side.jars.push_back({path, std::move(content)});
  }

  /// Two versions of one library do not work together, so the package's own jar of a family, such
  /// as junit or assertj, rules out the installed ones.
  void add_installed_jars(UnitSide& side) const {
    const auto family_of = [](const std::string& name) {
      return name.substr(0, name.find_first_of("-.0123456789"));
    };
    const std::vector<std::string> own =
        transformed(side.jars, [&](const File& jar) { return family_of(file_name(jar.name)); });
    const auto add = [&](const std::string& name) {
      const fs::path file = installed_jar(name);
      if (!file.empty()) add_jar(side, file.filename(), read_file(file));
      return has_name(side.jars, ".jars/" + with_jar_extension(name));
    };
    for (const std::string& name : settings_["jars"].texts()) {
      if (add(name)) continue;
      settings_["jars"].fail(
          fmt::format("{} has no jar named '{}'", installed_jars, printable_line(name)),
          "Install it, or put the jar itself in unit_tests/support/ and take its name from here.");
    }
    for (const std::string& name : tests_.framework.jars) {
      if (contains(own, family_of(name)) || add(name) || contains(own, "junit")) continue;
      throw Error(fmt::format("{} is not installed: {} has no {}.jar", tests_.framework.name,
                              installed_jars, name),
                  "Install it with: sudo apt install " + tests_.framework.package);
    }
  }

  /// Whether it names the framework itself, or through a file of the teacher's that it uses.
  bool is_test(const File& file) const {
    const Framework& framework = tests_.framework;
    if (!is_source(file, framework) || contains(framework.reserved, file_name(file.name))) {
      return false;
    }
    const language::Outline outline = language::outline_of(file);
    const auto leads_to_marks = [&](const File& other) {
      return (outline.includes.contains(file_name(other.name)) ||
              outline.modules.contains(fs::path(other.name).stem())) &&
             is_marked(other, framework);
    };
    return is_marked(file, framework) || std::ranges::any_of(sample_, leads_to_marks) ||
           std::ranges::any_of(support_, leads_to_marks);
  }

  void divide() {
    const auto share = [&](const File& file) {
      std::erase_if(tests_.common, [&](const File& old) { return old.name == file.name; });
      tests_.common.push_back(file);
    };
    for (const std::string& folder :
         {std::string("default"), std::string("c"), tests_.framework.language}) {
      const bool fits = folder != "c" || tests_.framework.language == "cpp";
      if (fits && problem_.included.contains(folder)) {
        std::ranges::for_each(problem_.included.at(folder), share);
      }
    }
    std::ranges::for_each(support_, share);
    for (const File& file : tests_.secret.files) {
      const std::string name = file_name(file.name);
      if (is_source(file, tests_.framework) && name != "__init__.py" &&
          !contains(tests_.framework.reserved, name)) {
        tests_.secret.tests.push_back(file.name);
      }
    }
    for (const File& file : sample_) {
      if (!is_test(file)) {
        share(file);
        continue;
      }
      tests_.sample.files.push_back(file);
      tests_.sample.tests.push_back(file.name);
      // A secret test may build on a sample one.
      if (!has_name(tests_.secret.files, file.name)) tests_.secret.files.push_back(file);
    }
  }

  void read_reference() {
    const FiledSolution* reference = problem_.reference();
    if (reference == nullptr) return;
    const fs::path& path = reference->source.path;
    const bool names_files = !tests_.expected_files.empty();
    for (File& file : read_files({path.filename(), path, folder_exists(path)})) {
      const bool is_header = language::is_header_file(file.name);
      if (!is_header && !is_source(file, tests_.framework)) continue;
      if (!names_files) tests_.expected_files.push_back(file_name(file.name));
      tests_.reference.push_back(std::move(file));
    }
    refuse_solution_among_tests();
  }

  /// The teacher's file would replace each student's, and everybody would get full marks.
  void refuse_solution_among_tests() const {
    const auto is_given = [&](const std::vector<File>& files, const File& own) {
      return std::ranges::any_of(
          files, [&](const File& file) { return file_name(file.name) == file_name(own.name); });
    };
    const auto is_common = [&](const File& own) { return is_given(tests_.common, own); };
    const auto is_replaced = [&](const File& own) {
      return is_common(own) || is_given(tests_.sample.files, own);
    };
    const bool replaces_all = std::ranges::all_of(tests_.reference, is_replaced);
    for (const File& own : tests_.reference) {
      const bool is_only_secret = is_given(tests_.secret.files, own) && !is_replaced(own) &&
                                  file_name(own.name) != "__init__.py";
      if (!replaces_all && !is_only_secret) continue;
      throw Error(
          {shown_path(folder_)},
          fmt::format("{} is both among the tests and in the reference, so {} would not use "
                      "a student's own",
                      printable_line(file_name(own.name)),
                      replaces_all ? "the tests" : "the secret tests"),
          "Keep the solution only in submissions/accepted/. A file that every student must "
          "use as it is belongs in unit_tests/support/.");
    }
  }

  PackageTree& tree_;
  const Course& course_;
  Problem& problem_;
  fs::path folder_;
  Yaml settings_;
  std::vector<File> sample_;
  std::vector<File> support_;
  Bytes size_;
  size_t count_ = 0;
  UnitTests tests_;
};

}  // namespace

void load_unit_tests(PackageTree& tree, const Course& course, Problem& problem) {
  if (!tree.find_folder(unit_tests_folder)) return;
  if (!problem.tests.empty() || !problem.recipe.empty() || problem.checker || problem.interactor) {
    throw Error({shown_path(tree.root())},
                "this has unit tests, and also tests, a recipe or a checker for a whole program",
                "Make a problem for each, or remove data/, generators/ and output_validator/.");
  }
  join_loose_solution(problem);
  problem.unit_tests = std::make_shared<UnitTests>(UnitReader(tree, course, problem).read());
}

fs::path installed_jar(const std::string& name) {
  const fs::path file = fs::path(installed_jars) / with_jar_extension(name);
  return !contains(name, '/') && file_exists(file) ? file : fs::path();
}

Test test_of(const UnitSide& side, const UnitCase& unit_case) {
  const bool is_sample = side.name == "sample";
  return {
      .name = side.name + "/" + unit_case.name,
      .group = is_sample || unit_case.group.empty() ? side.name : side.name + "/" + unit_case.group,
      .input = no_test_data,
      .answer = no_test_data,
      .args = {side.name, unit_case.id},
      .full_feedback = is_sample};
}

}  // namespace judge::package
