#include "engine/check/amid_labels.hpp"

#include <algorithm>
#include <mutex>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "checker/labels/labels.hpp"
#include "engine/check/check.hpp"
#include "engine/run/file_io.hpp"

namespace judge::engine {
namespace {

struct LearnedLabels {
  checker::Labels labels;
  /// The first line that the program prints when it has no input.
  std::string without_input;

  static void fields(auto& self, auto& each) { each(self.labels, self.without_input); }
};

/// The output is used however the run ends, because many right programs crash or spin when there is
/// nothing to read.
std::string output_without_input(Engine& engine, const Problem& problem, const Program& program) {
  constexpr Duration longest = std::chrono::seconds(1);
  Limits limits = limits_for(problem, program.language());
  limits.time = std::min(limits.time, longest);
  limits.output = mib(1);
  // Running it as a tool prevents a second timing, which would make every other job wait.
  Invocation call{.limits = limits, .is_tool = true};
  offer_input_file(problem.files, program, call);
  constexpr size_t most_kept = 8192;
  return execute(engine.runner, program, call).output.substr(0, most_kept);
}

LearnedLabels run_and_learn(Engine& engine, const Problem& problem, const Program& program,
                            const LabelBasis& basis) {
  std::vector<checker::Specimen> specimens;
  std::vector<checker::Specimen> badly_ended;
  for (const Test& test : basis.tests) {
    const DataFile input = engine.test_data.read(problem, test.input);
    const DataFile answer = engine.test_data.read(problem, test.answer);
    CaseRun run = run_case(engine, problem, program, {test, *input.text, *answer.text});
    if (run.verdict != Verdict::ac && run.verdict != Verdict::rte) continue;
    (run.verdict == Verdict::ac ? specimens : badly_ended)
        .push_back({*input.text, *answer.text, std::move(run.output)});
  }
  // Runs that ended badly are a last resort, since a crash may have cut their output short. They
  // are needed for programs that end badly after every right answer.
  if (specimens.empty()) specimens = std::move(badly_ended);
  const std::string without_input = output_without_input(engine, problem, program);
  const std::string_view start = trim(without_input);
  return {checker::learn_labels(specimens, without_input, basis.answer_words),
          printable_line(trim(start.substr(0, start.find('\n'))), 60)};
}

LearnedLabels labels_of(Engine& engine, const Problem& problem, const Program& program,
                        const LabelBasis& basis) {
  Hasher hasher;
  hasher.add("labels").add(program.key()).add(basis.digest).add(checker_key(engine, problem));
  hash_limits(limits_for(problem, program.language()), hasher);
  // A program's tests are judged in parallel. The first to get here learns the labels, and the
  // others then find them in the store.
  const std::lock_guard lock(program.record().learning_labels);
  return engine.store.remembered(hasher.add(engine.cpu_model).finish(),
                                 [&] { return run_and_learn(engine, problem, program, basis); });
}

}  // namespace

const LabelBasis& label_basis(Engine& engine, const Problem& problem) {
  // The number of tests is the key, because copies of a problem share one memo and a copy may have
  // fewer tests.
  return engine.label_bases.of(problem).get(problem.tests.size() + problem.all_tests.size(), [&] {
    return find_label_basis(engine.test_data, problem);
  });
}

bool deserves_second_reading(const Problem& problem, const Outputs& outputs) {
  // Unless prompts are ignored, a second reading only gives advice, which is not worth the time on
  // a huge output.
  if (!problem.ignores_prompts && outputs.output.size() > mib(1).count) return false;
  return !is_conversation(problem) &&
         checker::may_hold_labels(outputs.output, outputs.answer, !problem.checker);
}

SecondReading read_amid_labels(Engine& engine, const Problem& problem, const Program& program,
                               const Case& test, Outputs outputs) {
  const LabelBasis& basis = label_basis(engine, problem);
  const checker::Specimen specimen{std::string(test.input), std::string(test.answer),
                                   std::string(outputs.output)};
  const LearnedLabels learned = labels_of(engine, problem, program, basis);
  checker::Unlabelled bare = checker::remove_labels(specimen.output, test.input, learned.labels);

  SecondReading reading{.answers = std::move(bare.answers)};
  if (!bare.extra.empty()) {
    outputs.output = reading.answers;
    reading.check = check_output(engine, problem, outputs);
  }
  if (reading.check && reading.check->accepted) {
    reading.wording = {.kind = Wording::Kind::amid_labels,
                       .extra = "'" + join(bare.extra, "', '") + "'",
                       .without_input = learned.without_input,
                       .award = reading.check->award};
  } else if (checker::seems_to_hold_answer(specimen, learned.labels, basis.answer_words,
                                           problem.checker
                                               ? checker::Comparison{.case_sensitive = true}
                                               : checker::parse_comparison(outputs.checker_args))) {
    reading.wording.kind = Wording::Kind::unclear;
  }
  return reading;
}

}  // namespace judge::engine
