// Writes the input validators and the output validator, in a form that runs without judge.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "authoring/generate/fresh.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "checker/header.hpp"
#include "engine/submission/included.hpp"
#include "export/assets.hpp"
#include "export/package/parts.hpp"
#include "export/package/validator.hpp"
#include "generators/recipe/recipe.hpp"
#include "language/outline.hpp"
#include "report/json/builder.hpp"

namespace judge::exporting {
namespace {

using package::Protocol;

bool mentions(const std::vector<File>& files, std::string_view text) {
  return std::ranges::any_of(files, [&](const File& file) { return contains(file.content, text); });
}

bool asks_for_lines(const Test& test) {
  return contains(test.checker_args, "trimmed_lines") || contains(test.checker_args, "exact_lines");
}

/// Whether the text has the name at the end of something in quotes or angle brackets.
bool quotes_name(std::string_view text, const std::string& name) {
  for (size_t at = text.find(name, 1); at < text.size(); at = text.find(name, at + 1)) {
    if (contains(std::string_view("\"'</"), text[at - 1]) &&
        text.substr(at + name.size(), 1).find_first_of("\"'>") == 0) {
      return true;
    }
  }
  return false;
}

/// Whether a source includes, opens or imports the file. A word in a comment or a message does not
/// count, since the file may hold a solution.
bool uses_file(const std::vector<File>& files, const fs::path& file) {
  // A data file may be named without its extension, which the program then adds.
  const bool is_data =
      !contains(split_words(".h .hpp .c .cc .cpp .cxx .java .pas .py"), file.extension().native());
  return std::ranges::any_of(files, [&](const File& source) {
    if (!contains(source.content, file.stem().native())) return false;
    const language::Syntax syntax = language::syntax_of(source.name);
    bool is_used = file.extension() == ".py" &&
                   language::outline_of(source.content, syntax).imports.contains(file.stem());
    language::for_each_line(source.content, syntax, [&](language::Line line) {
      is_used = is_used || quotes_name(text_of(line), file.filename()) ||
                (is_data && quotes_name(text_of(line), file.stem()));
    });
    return is_used;
  });
}

/// The tool's files, with the headers, modules and data that it takes from elsewhere.
std::vector<File> tool_files(const Problem& problem, const ProgramSource& tool) {
  std::vector<File> files = program_files(problem, tool);
  const auto lacks = [&](const std::string& name) {
    const auto is_it = [&](const File& file) { return fs::path(file.name).filename() == name; };
    return std::ranges::none_of(files, is_it) && uses_file(files, name);
  };
  for (size_t before = 0; std::exchange(before, files.size()) != files.size();) {
    for (const fs::path& resource : tool.resources) {
      const std::string name = resource.filename();
      if (lacks(name)) files.push_back({name, read_file(resource)});
    }
  }
  const std::string header = "judge_checker.hpp";
  if (lacks(header)) files.push_back({header, std::string(checker::checker_header())});
  return files;
}

void add_script(Job& job, const std::string& name, const std::string& commands) {
  job.out.files[name] = {.content = "#!/bin/sh\n" + commands, .is_executable = true};
}

void add_tool_files(Job& job, const std::string& folder, const ProgramSource& tool) {
  for (File& file : tool_files(job.problem, tool)) {
    const bool is_script = file.name == "build" || file.name == "run" || file.name.ends_with(".sh");
    job.out.files[folder + "/" + file.name] = {
        .content = is_script ? decode_data(std::move(file.content)).text : std::move(file.content),
        .is_executable = is_script};
  }
}

/// A program written for another judge. It lies in a subfolder of the wrapper that calls it.
struct Wrapped {
  /// A line for the build script.
  std::string build;
  /// {here} stands for the wrapper's folder.
  std::vector<std::string> command;
};

Wrapped add_wrapped(Job& job, const std::string& folder, const std::string& role,
                    const ProgramSource& tool) {
  add_tool_files(job, folder + "/" + role, tool);
  const std::string main = role + "/" + tool.path.filename().native();
  const std::string extension = to_lower(tool.path.extension().native());
  if (extension == ".py") return {.command = {"python3", "{here}/" + main}};
  if (!contains(split_words(".c .cc .cpp .cxx"), extension)) {
    job.refuse(fmt::format("be relied on to build {}", tool.name),
               "Write that program as one file of C, C++ or Python.");
  }
  if (const std::vector<File> files = tool_files(job.problem, tool);
      uses_file(files, "testlib.h") &&
      !job.out.files.contains(folder + "/" + role + "/testlib.h")) {
    throw Error({display_path(tool.path)}, "this includes testlib.h, which is not in the package",
                "Put a copy of testlib.h beside it.");
  }
  const std::string files = fmt::format("-I {0} -o {0}.bin {1} -lm", role, shell_quote(main));
  std::string build =
      fmt::format("{} -O2 {}\n", extension == ".c" ? "cc" : "c++ -std=gnu++20", files);
  if (extension != ".c" && !tool.cpp_options.empty()) {
    build.insert(0, fmt::format("c++ -O2 {} {} ||\n  ",
                                join(transformed(tool.cpp_options, shell_quote), " "), files));
  }
  return {build, {"{here}/" + role + ".bin"}};
}

std::string_view protocol_name(Protocol protocol) {
  constexpr std::string_view names[] = {"icpc", "testlib", "lemon", "hustoj", "syzoj", "qduoj"};
  return names[static_cast<int>(protocol)];
}

void add_adapter(Job& job, const std::string& folder) {
  const bool must_score = job.is_legacy() && job.layout.is_scored && job.layout.checker_scores;
  report::Json settings{{"points_scale", job.problem.points_scale},
                        {"score_file", must_score ? "score.txt" : "score_multiplier.txt"}};
  if (job.problem.format == package::Format::hydro) settings["hydro"] = true;
  std::string build = "set -e\n";
  const auto add = [&](const std::string& role, const ProgramSource& tool) {
    const Wrapped wrapped = add_wrapped(job, folder, role, tool);
    build += wrapped.build;
    settings[role] = {{"protocol", protocol_name(tool.protocol)}, {"command", wrapped.command}};
  };
  if (job.problem.interactor) add("interactor", *job.problem.interactor);
  if (job.problem.checker) add("checker", *job.problem.checker);
  job.out.add(folder + "/adapter.json", settings.dump(2) + "\n");
  job.out.add(folder + "/adapter.py", std::string(embedded::adapter_py()));
  add_script(job, folder + "/build", build);
  add_script(job, folder + "/run", "exec python3 \"$(dirname \"$0\")/adapter.py\" \"$@\"\n");
}

void add_own_input_validator(Job& job, const ProgramSource& tool) {
  const std::string folder = "input_validators/" + legal_name(tool.path.stem().native());
  if (tool.protocol != Protocol::icpc) {
    const Wrapped wrapped = add_wrapped(job, folder, "validator", tool);
    // The validator runs in its own folder, since it may open the files there.
    std::string command = "cd \"$(dirname \"$0\")/validator\" || exit 1\n";
    for (const std::string& word : wrapped.command) {
      command += shell_quote(replace_all(word, "{here}", "..")) + ' ';
    }
    add_script(job, folder + "/build", "set -e\n" + wrapped.build);
    return add_script(job, folder + "/run",
                      command + "\"$@\"\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n");
  }
  const bool is_one_file =
      !fs::is_directory(tool.path) && tool_files(job.problem, tool).size() == 1;
  add_tool_files(job, is_one_file ? "input_validators" : folder, tool);
}

/// judge cannot run Checktestdata and VIVA, and so does not load them. Other judges can.
void add_validator_scripts(Job& job) {
  package::PackageTree tree(job.problem.folder);
  for (const char* name : {"input_validators", "input_format_validators"}) {
    for (const package::PackageTree::Entry& entry : tree.entries_of(name)) {
      if (entry.is_folder || (!entry.name.ends_with(".ctd") && !entry.name.ends_with(".viva")))
        continue;
      job.out.add("input_validators/" + entry.name,
                  package::with_constants(read_file(entry.path), job.problem.constants));
    }
  }
}

void add_schema_validator(Job& job) {
  const gen::Schema schema = authoring::schema_of(job.problem).value();
  const std::string plain = validator_source(schema, {});
  std::vector<NarrowedSchema> narrowed;
  const gen::Recipe recipe =
      job.problem.recipe.empty() ? gen::Recipe() : gen::Recipe::load(job.problem.recipe, schema);
  for (const gen::RecipeGroup& group : recipe.groups) {
    if (!group.schema || validator_source(*group.schema, {}) == plain) continue;
    // The legacy format's tool, problemtools, gives every validator the same flags.
    if (job.is_legacy() && !job.problem.input_validators.empty()) {
      job.note(fmt::format(
          "The bounds of {} are not validated. That takes the flag --group, which a legacy "
          "package would also pass to the problem's own validators.",
          group.folder));
      continue;
    }
    narrowed.push_back({group.folder.substr(group.folder.find('/') + 1), *group.schema});
    job.narrowed_groups.push_back(group.folder);
  }
  job.out.add(fmt::format("input_validators/{}.cpp", schema_validator_name),
              validator_source(schema, narrowed));
}

}  // namespace

std::vector<File> program_files(const Problem& problem, const ProgramSource& source) {
  Submission program = engine::read_package_program(problem, source);
  if (!program.refusal.empty()) throw Error({display_path(source.path)}, program.refusal);
  return std::move(program.files);
}

bool needs_adapter(const Problem& problem) {
  return (problem.checker && problem.checker->protocol != Protocol::icpc) ||
         (problem.interactor && problem.interactor->protocol != Protocol::icpc);
}

bool compares_lines(const Problem& problem) {
  return !problem.checker && !problem.interactor &&
         std::ranges::any_of(problem.tests, asks_for_lines);
}

bool checker_may_score(const Problem& problem) {
  const auto may_score = [&](const std::optional<ProgramSource>& tool) {
    if (!tool || tool->protocol == Protocol::hustoj || tool->protocol == Protocol::qduoj)
      return false;
    if (tool->protocol == Protocol::lemon || tool->protocol == Protocol::syzoj) return true;
    const std::vector<File> files = program_files(problem, *tool);
    const char* signs = tool->protocol == Protocol::icpc ? "score.txt score_multiplier set_score"
                                                         : "quitp _pc points partially score(";
    return std::ranges::any_of(split_words(signs),
                               [&](const std::string& sign) { return mentions(files, sign); });
  };
  return problem.scoring && (may_score(problem.checker) || may_score(problem.interactor));
}

void add_output_validator(Job& job) {
  const Problem& problem = job.problem;
  const std::string folder = job.is_legacy() ? "output_validators/validator" : "output_validator";
  if (needs_adapter(problem)) return add_adapter(job, folder);
  if (problem.interactor) return add_tool_files(job, folder, *problem.interactor);
  if (compares_lines(problem)) {
    if (!std::ranges::all_of(problem.tests, asks_for_lines)) {
      job.refuse("compare only some tests by lines",
                 "Give all tests trimmed_lines or exact_lines.");
    }
    job.out.add(folder + "/compare_lines.py", std::string(embedded::compare_lines_py()));
  }
  if (!problem.checker) return;
  if (!problem.further_checkers.empty() && !job.is_legacy()) {
    job.refuse("have several output validators", "Use --format legacy, or join them into one.");
  }
  add_tool_files(job, folder, *problem.checker);
  size_t number = 1;
  for (const ProgramSource& further : problem.further_checkers) {
    add_tool_files(job, folder + std::to_string(++number), further);
  }
}

void add_input_validators(Job& job) {
  for (const ProgramSource& own : job.problem.input_validators) add_own_input_validator(job, own);
  add_validator_scripts(job);
  if (!job.problem.schema.empty()) add_schema_validator(job);
  const auto is_validator = [](const auto& file) {
    return file.first.starts_with("input_validators/");
  };
  if (std::ranges::none_of(job.out.files, is_validator)) {
    job.note(
        "The package has no input validator, which the standard asks for. A schema in "
        "generators/input.yaml would give one.");
  }
}

}  // namespace judge::exporting
