#include "authoring/generate/generator_programs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "package/tree.hpp"

namespace judge::authoring {
namespace {

using gen::RecipeEntry;

constexpr Bytes largest_generated_input = mib(512);

}  // namespace

/// Builds the entry's generator. Unlike in Builder::package_program, a single file may include the
/// headers beside it.
std::shared_ptr<const Program> GeneratorPrograms::build(const RecipeEntry& entry) {
  package::PackageTree tree(problem_.folder);
  const auto found = tree.find(fs::path("generators") / entry.command.front());
  if (!found) {
    throw Error(entry.where,
                fmt::format("there is no generators/{}", printable_line(entry.command.front())),
                "Give the generator's file name, with its extension.");
  }
  tree.check_contents(*found);
  Submission submission = engine::read_submission(found->path, engine::Links::follow);
  if (found->path.extension().string().starts_with(".c") && !found->is_folder) {
    for (const package::PackageTree::Entry& other : tree.list(found->path.parent_path()).entries) {
      if (other.is_folder || !(other.name.ends_with(".h") || other.name.ends_with(".hpp")))
        continue;
      submission.files.push_back({other.name, read_file(other.path)});
    }
    std::ranges::sort(submission.files, {}, &File::name);
  }
  return engine_.builder.package_program(problem_, {.path = found->path}, std::move(submission));
}

const Program& GeneratorPrograms::program_of(const RecipeEntry& entry) {
  const std::string& name = entry.command.front();
  const auto listed = std::ranges::find(problem_.generators, name, &package::ProgramSource::name);
  if (listed != problem_.generators.end())
    return engine_.builder.package_program(problem_, *listed);
  return *programs_.get(name, [&] { return build(entry); });
}

std::string GeneratorPrograms::run(const RecipeEntry& entry, const std::vector<std::string>& args) {
  return start(entry, args, "").output;
}

std::string GeneratorPrograms::input_of(const Test& test) {
  const RecipeEntry entry{.where = {display_path(problem_.folder)}, .command = test.made_by};
  const std::vector<std::string> args(test.made_by.begin() + 1, test.made_by.end());
  const auto fail = [&](const std::string& fault) {
    return Error(entry.where,
                 fmt::format("'{}' {} for the test {}", printable_line(join(test.made_by, " ")),
                             fault, test.name),
                 "Correct the generator, or download the full package.");
  };
  if (test.made_as.empty()) {
    std::string input = run(entry, args);
    if (input.empty()) throw fail("printed nothing");
    return input;
  }
  const std::vector<File>& files =
      written_.get(test.made_by, [&] { return start(entry, args, ".").collected; });
  auto file = std::ranges::find(files, test.made_as, &File::name);
  if (const auto number = parse_integer(test.made_as); number && file == files.end()) {
    file = std::ranges::find_if(files,
                                [&](const File& own) { return parse_integer(own.name) == number; });
  }
  if (file == files.end()) throw fail("wrote no file named " + printable_line(test.made_as));
  return file->content;
}

engine::Execution GeneratorPrograms::start(const RecipeEntry& entry,
                                           const std::vector<std::string>& args,
                                           const std::string& collect) {
  Limits limits = problem_.checker_limits;
  limits.output = largest_generated_input;
  engine::Execution run =
      execute(engine_.runner, program_of(entry),
              {.args = args, .limits = limits, .collect = collect, .is_tool = true});
  if (run.verdict == Verdict::ac) return run;
  std::string remedy = "A generator prints the input and exits with status 0.";
  if (!trim(run.errors).empty()) remedy += " It said:\n" + excerpt(run.errors, run.errors.size());
  throw Error(
      entry.where,
      fmt::format("'{}' failed: {}",
                  printable_line(trim(entry.command.front() + " " + join(args, " "))), run.message),
      remedy);
}

}  // namespace judge::authoring
