#include "authoring/generate/missing_tests.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>
#include <vector>

#include "authoring/generate/fresh.hpp"
#include "authoring/generate/generator_programs.hpp"
#include "base/encoding.hpp"
#include "engine/run/run_case.hpp"

namespace judge::authoring {
namespace {

using package::ProgramSource;

/// The reference gets extra time, because it is not being judged here, and this host may be slower
/// than its author's.
constexpr double answer_time_factor = 10;
constexpr Bytes largest_made_answer = mib(512);

bool lacks_a_file(const Test& test) { return test.input.empty() || test.answer.empty(); }

class TestMaker {
 public:
  TestMaker(Engine& engine, const Problem& problem)
      : engine_(engine), relaxed_(problem), generators_(engine, relaxed_) {
    relaxed_.limits = {scaled(problem.limits.time, answer_time_factor),
                       problem.limits.memory + problem.limits.memory, largest_made_answer};
  }

  void build_programs() {
    std::vector<const ProgramSource*> sources;
    const auto& tests = relaxed_.tests;
    for (const ProgramSource& generator : relaxed_.generators) {
      const auto needs_it = [&](const Test& test) {
        return test.input.empty() && test.made_by.front() == generator.name;
      };
      if (std::ranges::any_of(tests, needs_it)) sources.push_back(&generator);
    }
    if (std::ranges::any_of(tests, [](const Test& test) { return test.answer.empty(); })) {
      sources.push_back(&reference_of(relaxed_));
      if (relaxed_.interactor) sources.push_back(&*relaxed_.interactor);
    }
    engine_.workers.for_each(sources.size(), [&](size_t index) { program(*sources[index]); });
  }

  std::string input_of(const Test& test) {
    const auto source =
        std::ranges::find(relaxed_.generators, test.made_by.front(), &ProgramSource::name);
    Hasher hasher;
    hasher.add("made input").add(program(*source).key()).add(test.made_by).add(test.made_as);
    return through_store(hasher.finish(), [&] { return generators_.input_of(test); });
  }

  std::string answer_of(const Test& test) {
    const ProgramSource& source = reference_of(relaxed_);
    const engine::DataFile input = engine_.test_data.read(relaxed_, test.input);
    Hasher hasher;
    hasher.add("made answer").add(program(source).key()).add(input.digest);
    hasher.add(relaxed_.files.input).add(relaxed_.files.output);
    if (relaxed_.interactor) hasher.add(program(*relaxed_.interactor).key());
    return through_store(hasher.finish(), [&] {
      engine::CaseRun run = run_case(engine_, relaxed_, program(source), {Test(), *input.text});
      if (run.verdict == Verdict::ac && run.check && !run.check->accepted) {
        run.verdict = Verdict::wa;
        run.message = run.check->message;
      }
      if (run.verdict == Verdict::ac) return std::move(run.output);
      throw Error({display_path(source.path)},
                  fmt::format("this gives no answer to the test {}, but gets {}: {}", test.name,
                              to_string(run.verdict), run.message),
                  "Correct it, or download the full package, which has the answers.");
    });
  }

 private:
  const Program& program(const ProgramSource& source) {
    return engine_.builder.package_program(relaxed_, source);
  }

  std::string through_store(const Digest& key, const std::function<std::string()>& make) {
    return engine_.store.remembered(key, [&] { return decode_data(make()).text; });
  }

  Engine& engine_;
  Problem relaxed_;
  GeneratorPrograms generators_;
};

}  // namespace

bool has_missing_tests(const Problem& problem) {
  return std::ranges::any_of(problem.tests, lacks_a_file);
}

void make_missing_tests(Engine& engine, Problem& problem, const fs::path& folder,
                        const OnProgress& progress) {
  TestMaker maker(engine, problem);
  maker.build_programs();
  std::atomic<size_t> done = 0;
  engine.workers.for_each(problem.tests.size(), [&](size_t index) {
    Test& test = problem.tests[index];
    if (test.input.empty()) {
      test.input = folder / fmt::format("{}.in", index + 1);
      write_file(test.input, maker.input_of(test));
    }
    if (test.answer.empty()) {
      test.answer = folder / fmt::format("{}.ans", index + 1);
      write_file(test.answer, maker.answer_of(test));
    }
    progress(++done, problem.tests.size());
  });
  for (const Test& test : problem.tests) problem.make_room_for(test.answer);
}

}  // namespace judge::authoring
