#include "engine/check/judge_test.hpp"
#include <algorithm>
#include <exception>
#include "base/wire.hpp"
#include "engine/check/amid_labels.hpp"
#include "engine/check/check.hpp"
#include "engine/check/evidence.hpp"
#include "engine/check/judge_case.hpp"

namespace judge::engine {
namespace {

/// A test's result without what the package says of the test.
struct StoredResult {
  TestResult result;
  /// The digest of the LabelBasis, if the result depends on it.
  std::optional<Digest> label_basis;

  static void fields(auto& self, auto& each) {
    auto& result = self.result;
    each(result.verdict, result.time, result.memory, result.message, result.remark, result.note);
    each(result.award, result.judge_message, result.wording, result.cause, self.label_basis);
    if (result.verdict == Verdict::ac) return;
    each(result.rule);
    if constexpr (requires { result.evidence.reset(); }) result.evidence.emplace();
    each(*result.evidence);
  }
};

/// Whether a checker gave points to a test that is worth none. That counts as AC, because a testlib
/// checker that always gives points has no other way to accept such a test.
bool is_pointless_award(const Problem& problem, const Test& test, Award award) {
  if (award.kind != Award::Kind::points || problem.is_icpc() || !problem.scoring) return false;
  // Hydro's points come with a verdict of their own.
  if (problem.format == package::Format::hydro) return false;
  const auto found = std::ranges::find(problem.tests, test.name, &Test::name);
  return package::worth_of(*problem.scoring, static_cast<size_t>(found - problem.tests.begin())) ==
         0.0;
}

ResultRequest request_with(const Digest& checker, Engine& engine, const Problem& problem,
                           const Program& program, const Test& test) {
  static const Digest no_files = hash_files({});
  return {program.key(),
          checker,
          engine.test_data.describe(problem, test.input).digest,
          engine.test_data.describe(problem, test.answer).digest,
          test.files.empty() ? no_files : hash_files(read_test_files(test.files)),
          test.args,
          test.checker_args,
          limits_for(problem, program.language(), test.limits),
          engine.cpu_model};
}

/// Empty if the result rests on another LabelBasis than the problem has now.
std::optional<StoredResult> decode_if_current(Engine& engine, const Problem& problem,
                                              std::string_view bytes) {
  auto stored = wire::decode<StoredResult>(bytes);
  if (stored.label_basis && stored.label_basis != label_basis(engine, problem).digest) return {};
  return stored;
}

StoredResult look_up_or_judge(Engine& engine, const Problem& problem, const Program& program,
                              const Test& test, std::string* transcript) {
  ResultRequest request = request_for(engine, problem, program, test);
  if (const auto bytes = transcript == nullptr ? engine.store.get(request.key()) : std::nullopt) {
    if (auto stored = decode_if_current(engine, problem, *bytes)) return std::move(*stored);
  }
  const DataFile input = engine.test_data.read(problem, test.input);
  const DataFile answer = engine.test_data.read(problem, test.answer);
  const Case whole{test, *input.text, *answer.text};
  // A file may have changed since it was described.
  request.input = input.digest;
  request.answer = answer.digest;
  request.files = hash_files(whole.files);
  JudgedCase judged = judge_case(engine, problem, program, whole);
  if (transcript != nullptr) *transcript = std::move(judged.transcript);
  StoredResult stored{std::move(judged.result)};
  if (judged.was_read_twice) stored.label_basis = label_basis(engine, problem).digest;
  engine.store.put(request.key(), wire::encode(stored));
  return stored;
}

/// Adds what the package says of the test.
TestResult as_result_of(Engine& engine, const Problem& problem, const Test& test,
                        StoredResult stored) {
  TestResult& result = stored.result;
  if (is_pointless_award(problem, test, result.award)) {
    result = {.verdict = Verdict::ac, .time = result.time, .memory = result.memory};
  }
  result.name = test.name;
  result.full_feedback = test.full_feedback;
  if (test.full_feedback && result.evidence && !problem.unit_tests)
    add_shown_test(engine, problem, test, result);
  return std::move(result);
}

}  // namespace

void ResultRequest::add_to(Hasher& hasher) const {
  hasher.add("result").add(program).add(checker).add(input).add(answer).add(files);
  hasher.add(args).add(checker_args).add(cpu_model);
  hash_limits(limits, hasher);
}

Digest ResultRequest::key() const {
  Hasher hasher;
  add_to(hasher);
  return hasher.finish();
}

ResultRequest request_for(Engine& engine, const Problem& problem, const Program& program,
                          const Test& test) {
  return request_with(checker_key(engine, problem), engine, problem, program, test);
}

TestResult judge_test(Engine& engine, const Problem& problem, const Program& program,
                      const Test& test, std::string* transcript) {
  return as_result_of(engine, problem, test,
                      look_up_or_judge(engine, problem, program, test, transcript));
}

ResultBundle::ResultBundle(Engine& engine, const Problem& problem, const Program& program)
    : engine_(engine), problem_(problem), program_(program), key_(current_key()) {
  if (const std::optional<std::string> bytes = key_ ? engine.store.get(*key_) : std::nullopt) {
    results_ = wire::decode<std::vector<std::string>>(*bytes);
  }
  results_.resize(problem.tests.size());
}

TestResult ResultBundle::judge(std::size_t index) {
  const Test& test = problem_.tests[index];
  std::string& bytes = results_[index];
  std::optional<StoredResult> stored;
  if (!bytes.empty()) stored = decode_if_current(engine_, problem_, bytes);
  if (!stored) {
    stored = look_up_or_judge(engine_, problem_, program_, test, nullptr);
    bytes = wire::encode(*stored);
    has_changed_ = true;
  }
  return as_result_of(engine_, problem_, test, std::move(*stored));
}

void ResultBundle::save() {
  // A test's files may have changed while it was judged.
  if (has_changed_ && key_ && current_key() == key_) {
    engine_.store.put(*key_, wire::encode(results_));
  }
}

std::optional<Digest> ResultBundle::current_key() const try {
  const Digest checker = checker_key(engine_, problem_);
  Hasher hasher;
  hasher.add("result bundle");
  for (const Test& test : problem_.tests) {
    request_with(checker, engine_, problem_, program_, test).add_to(hasher);
  }
  return hasher.finish();
} catch (const std::exception&) {
  return std::nullopt;
}

}  // namespace judge::engine
