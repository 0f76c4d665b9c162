#include "engine/judge_case.hpp"

#include "base/display.hpp"
#include "base/error.hpp"
#include "base/wire.hpp"
#include "checker/compare.hpp"
#include "engine/check.hpp"
#include "engine/execute.hpp"
#include "engine/host.hpp"

namespace judge {
namespace {

struct StoredResult {
  Verdict verdict = Verdict::je;
  Duration time{};
  Bytes memory;
  std::string message;
  Evidence evidence;

  static void fields(auto& self, auto& each) {
    auto& shown = self.evidence;
    each(self.verdict, self.time, self.memory, self.message);
    each(shown.input, shown.expected, shown.actual, shown.error_output, shown.difference);
  }
};

Evidence gather_evidence(const Problem& problem, const Case& test, const Execution& run) {
  Difference difference;
  if (run.verdict == Verdict::ac) {
    // Beside a checker's message, the plain difference shows where to look.
    const Comparison comparison =
        problem.checker ? Comparison{.case_sensitive = true} : parse_comparison(test.checker_args);
    difference = compare(test.answer, run.output, comparison).value_or(Difference{});
  }
  return {.input = excerpt(test.input),
          .expected = excerpt(test.answer, difference.answer_offset),
          .actual = excerpt(run.output, difference.output_offset),
          .error_output = excerpt(run.errors, run.errors.size(), {.lines = 24, .line_bytes = 160}),
          .difference = difference.message};
}

}  // namespace

std::vector<File> read_test_files(const fs::path& folder) {
  std::vector<File> files;
  if (folder.empty()) return files;
  for (const auto& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
    if (!entry.is_regular_file()) continue;
    files.push_back({entry.path().lexically_relative(folder), read_file(entry.path())});
  }
  std::sort(files.begin(), files.end(),
            [](const File& left, const File& right) { return left.name < right.name; });
  return files;
}

Digest hash_files(const std::vector<File>& files) {
  if (files.empty()) return {};
  Hasher hasher;
  for (const File& file : files) hasher.add(file.name).add(file.content);
  return hasher.finish();
}

Execution run_case(Engine& engine, const Problem& problem, const Program& program,
                   const Case& test) {
  Execution run = execute(engine.runner, program,
                          {.input = test.input,
                           .args = test.args,
                           .limits = limits_for(problem, program.language()),
                           .files = test.files});
  const Language& language = program.language();
  // A broken interpreter must not pass for the program's failure.
  if (run.verdict != Verdict::ac && !language.run.front().starts_with('{')) {
    engine.builder.prove_toolchain(*find_language(engine.builder.languages(), language.id));
  }
  return run;
}

JudgedCase judge_case(Engine& engine, const Problem& problem, const Program& program,
                      const Case& test) {
  return judge_execution(engine, problem, test, run_case(engine, problem, program, test));
}

JudgedCase judge_execution(Engine& engine, const Problem& problem, const Case& test,
                           Execution run) {
  TestResult result{.verdict = run.verdict,
                    .time = run.measurement.cpu,
                    .memory = run.measurement.peak_memory,
                    .message = run.message};
  if (run.verdict == Verdict::ac) {
    const Check check =
        check_output(engine, problem, {test.input, test.answer, run.output, test.checker_args});
    result.verdict = check.accepted ? Verdict::ac : Verdict::wa;
    result.message = check.message;
    if (!check.accepted && !run.error_line.empty())
      result.message += "; it reported: " + run.error_line;
  }
  if (result.verdict != Verdict::ac) result.evidence = gather_evidence(problem, test, run);
  return {std::move(result), std::move(run.output)};
}

Digest ResultRequest::key() const {
  Hasher hasher;
  hasher.add("result").add(program).add(checker).add(input).add(answer).add(files);
  hasher.add(args).add(checker_args).add(cpu_model);
  hash_limits(limits, hasher);
  return hasher.finish();
}

TestResult judge_test(Engine& engine, const Problem& problem, const Program& program,
                      const TestCase& test) {
  static const std::string cpu_model = host::cpu_model();
  DataFile input = engine.test_data.describe(test.input);
  DataFile answer = engine.test_data.describe(test.answer);
  const std::vector<File> files = read_test_files(test.files);
  const Digest checker = checker_key(engine, problem);
  const auto key = [&] {
    return ResultRequest{
        program.key(),     checker,   input.digest,      answer.digest,
        hash_files(files), test.args, test.checker_args, limits_for(problem, program.language()),
        cpu_model}
        .key();
  };

  StoredResult stored;
  if (const std::optional<std::string> bytes = engine.store.get(key())) {
    stored = wire::decode<StoredResult>(*bytes);
  } else {
    if (!input.text) input = engine.test_data.read(test.input);
    if (!answer.text) answer = engine.test_data.read(test.answer);
    const Case whole{*input.text, *answer.text, test.args, test.checker_args,
                     sandbox::views_of(files)};
    const TestResult fresh = judge_case(engine, problem, program, whole).result;
    stored = {*fresh.verdict, fresh.time, fresh.memory, fresh.message,
              fresh.evidence.value_or(Evidence{})};
    engine.store.put(key(), wire::encode(stored));
  }

  TestResult result{.name = test.name,
                    .verdict = stored.verdict,
                    .time = stored.time,
                    .memory = stored.memory,
                    .message = std::move(stored.message),
                    .full_feedback = test.full_feedback};
  if (stored.verdict != Verdict::ac) result.evidence = std::move(stored.evidence);
  return result;
}

}  // namespace judge
