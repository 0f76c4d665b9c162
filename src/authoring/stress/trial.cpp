#include "authoring/stress/trial.hpp"

#include <fmt/core.h>

#include "authoring/generate/sources.hpp"
#include "base/display.hpp"
#include "base/wire.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"
#include "engine/judge.hpp"
#include "engine/run/execute.hpp"

namespace judge::authoring {
namespace {

/// Ten thousand long answers would fill the store. So for an answer that is longer than this, the
/// store keeps only the hash until some program prints something else.
constexpr size_t longest_answer_always_stored = 1024;
constexpr double clear_timeout_factor = 1.2;
static_assert(clear_timeout_factor < engine::cpu_quota_factor, "no run lasts that long");

/// An output of the reference that has passed the checker.
struct KnownAnswer {
  Digest digest;
  bool has_text = false;
  std::string text;

  static void fields(auto& self, auto& each) { each(self.digest, self.has_text, self.text); }
};

class Comparer {
 public:
  Comparer(Engine& engine, const Problem& problem, const std::string& input, const Test& settings)
      : engine_(engine), problem_(problem), case_{settings, input} {}

  Trial with_reference(const Program& program) {
    const Digest key = answer_key();
    const std::optional<std::string> stored = engine_.store.get(key);
    KnownAnswer answer;
    if (stored) {
      answer = wire::decode<KnownAnswer>(*stored);
    } else if (std::optional<Trial> failure = ask_reference(answer)) {
      return std::move(*failure);
    }

    if (engine::is_conversation(problem_)) {
      if (!stored) engine_.store.put(key, wire::encode(answer));
      case_.answer = answer.text;
      return conclude(program, start(program), answer.text);
    }
    engine::CaseRun run = start(program);
    if (run.verdict == Verdict::ac && !run.check && !problem_.checker_sees_files &&
        sha256(run.output) == answer.digest) {
      if (answer.text.size() > longest_answer_always_stored) answer = {answer.digest};
      if (!stored) engine_.store.put(key, wire::encode(answer));
      return {.verdict = Verdict::ac};
    }
    const bool was_stored_whole = stored && answer.has_text;
    if (!answer.has_text) {
      if (std::optional<Trial> failure = ask_reference(answer)) return std::move(*failure);
    }
    if (!was_stored_whole) engine_.store.put(key, wire::encode(answer));
    return conclude(program, std::move(run), answer.text);
  }

  Trial with_answer(const Program& program, const std::string& answer) {
    KnownAnswer own;
    case_.answer = answer;
    if (problem_.reference() != nullptr) {
      if (std::optional<Trial> failure = ask_reference(own, &answer)) return std::move(*failure);
    }
    return conclude(program, start(program), answer);
  }

 private:
  const Program& reference() const {
    return engine_.builder.package_program(problem_, reference_of(problem_));
  }

  Digest answer_key() const {
    Hasher hasher;
    hasher.add("answer").add(reference().key()).add(checker_key(engine_, problem_));
    hasher.add(case_.input).add(case_.settings.args).add(case_.settings.checker_args);
    hasher.add(engine::hash_files(case_.files));
    engine::hash_limits(engine::limits_for(problem_, reference().language(), case_.settings.limits),
                        hasher);
    return hasher.finish();
  }

  engine::CaseRun start(const Program& program) const {
    return run_case(engine_, problem_, program, case_);
  }

  /// Runs the reference and fills in the answer. If the reference fails, this returns a trial with
  /// JE.
  std::optional<Trial> ask_reference(KnownAnswer& answer, const std::string* given = nullptr) {
    engine::JudgedCase judged = given != nullptr
                                    ? judge_case(engine_, problem_, reference(), case_)
                                    : make_answer(engine_, problem_, reference(), case_);
    answer = {sha256(judged.output), true, judged.output};
    Trial trial = trial_of(reference(), std::move(judged), {});
    if (trial.verdict == Verdict::ac) return {};
    Counterexample& example = trial.example;
    example.message =
        fmt::format("the reference, {}, gets {}: {}", printable_line(reference_of(problem_).name),
                    to_string(trial.verdict), example.message);
    example.expected = std::exchange(example.actual, {});
    example.evidence.expected = std::exchange(example.evidence.actual, {});
    trial.reference_verdict = std::exchange(trial.verdict, Verdict::je);
    return trial;
  }

  Trial conclude(const Program& program, engine::CaseRun run, const std::string& answer) {
    case_.answer = answer;
    return trial_of(program, judge_execution(engine_, problem_, program, case_, std::move(run)),
                    answer);
  }

  Trial trial_of(const Program& program, engine::JudgedCase judged,
                 const std::string& answer) const {
    TestResult& result = judged.result;
    if (result.verdict == Verdict::ac) return {.verdict = Verdict::ac};
    if (result.wording.kind == engine::Wording::Kind::amid_labels) {
      result.message += ". The answer is right, and these are extra: " + result.wording.extra;
    }
    const Duration limit =
        engine::limits_for(problem_, program.language(), case_.settings.limits).time;
    return {.verdict = *result.verdict,
            .is_marginal = result.verdict == Verdict::tle && result.time > limit &&
                           result.time < scaled(limit, clear_timeout_factor),
            .example = {.input = std::string(case_.input),
                        .expected = answer,
                        .actual = std::move(judged.output),
                        .message = std::move(result.message),
                        .evidence = std::move(*result.evidence),
                        .args = case_.settings.args,
                        .settings = case_.settings,
                        .time = result.time,
                        .cause = result.cause}};
  }

  Engine& engine_;
  const Problem& problem_;
  engine::Case case_;
};

}  // namespace

Trial try_input(Engine& engine, const Problem& problem, const Program& program,
                const std::string& input, const Test& settings, const std::string* answer) {
  try {
    Comparer comparer(engine, problem, input, settings);
    return answer != nullptr ? comparer.with_answer(program, *answer)
                             : comparer.with_reference(program);
  } catch (const std::exception& failure) {
    return {.verdict = Verdict::je,
            .example = {.input = input,
                        .message = engine::judge_error_line(failure),
                        .evidence = {.input = excerpt(input)},
                        .args = settings.args}};
  }
}

}  // namespace judge::authoring
