#include "engine/score/grader.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/run/execute.hpp"

namespace judge::engine {
namespace {

/// The grader's format has no MLE or OLE, so they become RTE and WA.
std::string grader_input(const std::vector<Graded>& parts) {
  std::string input;
  for (const Graded& part : parts) {
    const Verdict verdict = part.verdict == Verdict::mle   ? Verdict::rte
                            : part.verdict == Verdict::ole ? Verdict::wa
                                                           : part.verdict;
    input += fmt::format("{} {}\n", to_string(verdict), part.score);
  }
  return input;
}

std::optional<Graded> read_graded(std::string_view output) {
  const std::vector<std::string> words = split_words(output);
  const std::optional<double> score = words.size() == 2 ? parse_number(words[1]) : std::nullopt;
  for (const Verdict verdict :
       {Verdict::ac, Verdict::wa, Verdict::tle, Verdict::mle, Verdict::ole, Verdict::rte}) {
    if (score && words[0] == to_string(verdict)) return Graded{verdict, *score};
  }
  return std::nullopt;
}

Graded run_grader(Engine& engine, const Problem& problem, const package::ProgramSource& source,
                  const std::vector<std::string>& args, const std::string& input) {
  const Program& program = engine.builder.package_program(problem, source);
  Hasher hasher;
  hash_limits(problem.checker_limits, hasher);
  const Digest key = hasher.add("grader").add(program.key()).add(args).add(input).finish();
  return engine.store.remembered(key, [&] {
    const Execution run =
        execute(engine.runner, program,
                {.input = input, .args = args, .limits = problem.checker_limits, .is_tool = true});
    if (const auto graded = read_graded(run.output); graded && run.exited_with(0)) return *graded;
    throw Error({display_path(source.path)},
                run.exited_with(0)
                    ? fmt::format("the grader printed '{}'", printable_line(trim(run.output), 60))
                    : "the grader failed: " + run.message,
                "A grader must print a verdict and a score, such as 'AC 12.5', and exit with 0.\n" +
                    excerpt(run.errors));
  });
}

}  // namespace

Grader grader_of(Engine& engine, const Problem& problem) {
  return [&engine, &problem](const package::ScoreGroup& group, const std::vector<Graded>& parts) {
    if (!problem.grader || !group.grader_args) throw Error(group.where, "there is no grader");
    return run_grader(engine, problem, *problem.grader, *group.grader_args, grader_input(parts));
  };
}

}  // namespace judge::engine
