#include "engine/generator_programs.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/execute.hpp"
#include "package/tree.hpp"

namespace judge {
namespace {

constexpr Bytes largest_generated_input = mib(512);

std::string with_last_words(const std::string& remedy, const Execution& run) {
  if (trim(run.errors).empty()) return remedy;
  return remedy + " It said:\n" + excerpt(run.errors, run.errors.size());
}

}  // namespace

/// As Builder::package_program, but a single file may include the headers beside it.
std::shared_ptr<const Program> GeneratorPrograms::build(const gen::RecipeEntry& entry) {
  PackageTree tree(problem_.folder);
  const auto found = tree.find(fs::path("generators") / entry.command.front());
  if (!found) {
    throw Error(entry.where,
                fmt::format("there is no generators/{}", printable_line(entry.command.front())),
                "Give the generator's file name, with its extension.");
  }
  tree.check_contents(*found);
  Submission submission = read_submission(found->path, Links::follow);
  if (found->path.extension().string().starts_with(".c") && !found->is_folder) {
    for (const PackageTree::Entry& other : tree.list(found->path.parent_path()).entries) {
      if (other.is_folder || !(other.name.ends_with(".h") || other.name.ends_with(".hpp")))
        continue;
      submission.files.push_back({other.name, read_file(other.path)});
    }
    std::ranges::sort(submission.files, {}, &File::name);
  }
  return engine_.builder.package_program(problem_, {.path = found->path}, std::move(submission));
}

std::string GeneratorPrograms::run(const gen::RecipeEntry& entry,
                                   const std::vector<std::string>& args) {
  const Program& generator = *programs_.get(entry.command.front(), [&] { return build(entry); });
  Limits limits = problem_.checker_limits;
  limits.output = largest_generated_input;
  Execution run =
      execute(engine_.runner, generator, {.args = args, .limits = limits, .is_tool = true});
  if (run.verdict == Verdict::ac) return std::move(run.output);
  throw Error(
      entry.where,
      fmt::format("'{}' failed: {}",
                  printable_line(trim(entry.command.front() + " " + join(args, " "))), run.message),
      with_last_words("A generator prints the input and exits with status 0.", run));
}

}  // namespace judge
