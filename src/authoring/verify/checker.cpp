// Tries a checker or an interactor on damaged outputs, which it must survive and should reject.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "authoring/verify/parts.hpp"
#include "base/strings.hpp"
#include "engine/check/check.hpp"
#include "engine/check/judge_case.hpp"

namespace judge::authoring::verifying {
namespace {

/// Stands in for a solution in a conversation, and says what is in a file.
constexpr const char* reciting_program = R"(#include <stdio.h>
int main(void) {
  FILE* file = fopen("recital", "rb");
  for (int c; (c = getc(file)) != EOF;) putchar(c);
  return 0;
}
)";

std::string first_half(const std::string& output) {
  const size_t tokens = split_words(output).size();
  size_t end = 0;
  // The cut is made between tokens, since half of a real number may still be within the tolerance.
  for (size_t kept = 0; kept < tokens / 2; ++kept) {
    while (is_space(output[end])) ++end;
    while (!is_space(output[end])) ++end;
  }
  return output.substr(0, end) + "\n";
}

/// The output with each token replaced by `by`. The first `kept` tokens stay, as they may be a
/// count.
std::string with_tokens_replaced(const std::string& output, std::string_view by, size_t kept) {
  std::string text;
  size_t seen = 0;
  for (const std::string& line : split_lines(output)) {
    std::vector<std::string> tokens = split_words(line);
    for (std::string& token : tokens) {
      if (++seen > kept) token = by;
    }
    text += join(tokens, " ") + "\n";
  }
  return text;
}

struct Damage {
  /// What it means if the checker accepts such an output on every test.
  enum class Acceptance { is_error, is_doubtful, is_doubtful_if_always, may_be_right };

  std::string_view name;
  Acceptance acceptance;
  /// The tokens that the right output must have for the damaged one to differ.
  size_t least_tokens;
  std::string (*apply)(const std::string& right);
  bool shortens = false;
  /// It starts from the right output of another test.
  bool borrows = false;
};

constexpr std::array<Damage, 9> damages{{
    {"an empty output", Damage::Acceptance::is_error, 1,
     [](const std::string&) { return std::string(); }, true},
    {"the first half of a right output", Damage::Acceptance::is_error, 2, first_half, true},
    {"junk text", Damage::Acceptance::is_error, 0,
     [](const std::string&) { return std::string("j#nk ?! %s\n~~ 1x\n"); }},
    {"a right output with junk after it", Damage::Acceptance::is_doubtful, 1,
     [](const std::string& right) { return right + "\nj#nk 7\n"; }},
    {"bytes that are not text", Damage::Acceptance::may_be_right, 0,
     [](const std::string&) { return std::string("\xff\xfe\0\x80\n", 5); }},
    {"an output of negative numbers", Damage::Acceptance::may_be_right, 1,
     [](const std::string& right) { return with_tokens_replaced(right, "-1", 0); }},
    {"an output of very large numbers", Damage::Acceptance::may_be_right, 1,
     [](const std::string& right) {
       return with_tokens_replaced(right, "99999999999999999999", 0);
     }},
    {"an output with 2000000000 after its first token", Damage::Acceptance::may_be_right, 2,
     [](const std::string& right) { return with_tokens_replaced(right, "2000000000", 1); }},
    {"the right output of another test", Damage::Acceptance::is_doubtful_if_always, 1,
     [](const std::string& right) { return right; }, false, true},
}};

class CheckerProbe {
 public:
  CheckerProbe(Engine& engine, const Problem& problem, Verification& found)
      : engine_(engine), problem_(problem), found_(found) {}

  void run() {
    if (engine::is_conversation(problem_) && !build_reciter()) return;
    choose_tests();
    for (const Damage& damage : damages) {
      // One failure is enough, and a checker that hangs would take its whole limit each time.
      if (!found_.attempt([&] { try_damage(damage); })) return;
    }
  }

 private:
  struct Trial {
    const Test* test = nullptr;
    /// An output that is accepted, if one is known, and its score.
    std::string right;
    engine::Award award;
  };

  const package::ProgramSource& tool() const {
    return problem_.interactor ? *problem_.interactor : problem_.checker.value();
  }
  std::string_view role() const { return problem_.interactor ? "interactor" : "checker"; }

  bool build_reciter() {
    try {
      reciter_ = engine_.builder.package_program(
          problem_, {}, {.files = {{"recite.c", reciting_program}}, .language = "c"});
    } catch (const Error& failure) {
      found_.notes.push_back(
          fmt::format("the {} was not tried on junk: {}", role(), failure.message()));
    }
    return reciter_ != nullptr;
  }

  engine::JudgedCase judge_program(const Program& program, const Test& test,
                                   std::vector<File> files) const {
    return judge_case(engine_, problem_, program,
                      {test, *engine_.test_data.read(problem_, test.input).text,
                       *engine_.test_data.read(problem_, test.answer).text, std::move(files)});
  }

  engine::Check check(const Test& test, const std::string& output) const {
    if (reciter_) {
      const TestResult result = judge_program(*reciter_, test, {{"recital", output}}).result;
      return {.accepted = result.verdict == Verdict::ac, .award = result.award};
    }
    return check_output(engine_, problem_, test, output);
  }

  /// A solution that check_solutions saw pass everything, or null.
  const Program* right_solution() const {
    for (size_t index = 0; index < found_.solutions.size(); ++index) {
      const std::optional<SubmissionResult>& result = found_.solutions[index].result;
      const package::FiledSolution& filed = problem_.solutions[index];
      if (!result || result->verdict != Verdict::ac || filed.folder != "accepted") continue;
      return &engine_.builder.package_program(problem_, filed.source);
    }
    return nullptr;
  }

  Trial trial_on(const Test& test, const Program* solution) const {
    if (solution == nullptr) {
      if (reciter_) return {&test};
      const std::string answer = *engine_.test_data.read(problem_, test.answer).text;
      const engine::Check verdict = check(test, answer);
      return {&test, verdict.accepted ? answer : "", verdict.award};
    }
    const engine::JudgedCase judged =
        judge_program(*solution, test, engine::read_test_files(test.files));
    if (judged.result.verdict != Verdict::ac) return {&test};
    if (!reciter_) return {&test, judged.output, judged.result.award};
    std::string said;
    for (const std::string& line : split_lines(judged.transcript)) {
      if (line == "---") break;
      if (line.starts_with('>')) said += line.substr(1) + "\n";
    }
    return {&test, said, judged.result.award};
  }

  void choose_tests() {
    constexpr size_t most_tests = 6;
    const std::vector<Test>& tests = problem_.tests;
    const Program* solution = right_solution();
    trials_.resize(std::min(tests.size(), most_tests));
    engine_.workers.for_each(trials_.size(), [&](size_t index) {
      trials_[index] = trial_on(tests[index * tests.size() / trials_.size()], solution);
    });
  }

  /// Whether the checker takes the output for as good as the right one. A scoring checker rejects
  /// an output by giving it no points, or a worse score.
  bool passes_for_right(const engine::Check& verdict, const Trial& trial) const {
    if (!verdict.accepted || verdict.award.kind == engine::Award::Kind::none)
      return verdict.accepted;
    if (trial.award.kind != verdict.award.kind) return false;
    if (problem_.lower_score_is_better) return verdict.award.value <= trial.award.value;
    return verdict.award.value > 0 && verdict.award.value >= trial.award.value;
  }

  /// Whether data/valid_output shows that an output may stop short of the answer.
  bool is_short_output_declared() const {
    return std::ranges::any_of(self_tests(problem_, "valid_output"), [](const Test& test) {
      if (!fs::exists(test.answer) || !fs::exists(output_file_of(test))) return false;
      const std::vector<std::string> answer = split_words(read_file(test.answer));
      const std::vector<std::string> output = split_words(read_file(output_file_of(test)));
      return output.size() < answer.size() &&
             std::equal(output.begin(), output.end(), answer.begin());
    });
  }

  /// The right output of the next trial that has a different one, or an empty text if none has.
  std::string other_output(size_t index) const {
    const std::vector<std::string> own = split_words(trials_[index].right);
    for (size_t step = 1; step < trials_.size(); ++step) {
      const std::string& other = trials_[(index + step) % trials_.size()].right;
      if (!trim(other).empty() && split_words(other) != own) return other;
    }
    return {};
  }

  void try_damage(const Damage& damage) {
    enum class Outcome { says_nothing, rejected, accepted };
    std::vector<Outcome> outcomes(trials_.size());
    engine_.workers.for_each(trials_.size(), [&](size_t index) {
      const Trial& trial = trials_[index];
      const std::string borrowed = damage.borrows ? other_output(index) : "";
      if (damage.borrows && borrowed.empty()) return;
      try {
        const engine::Check verdict =
            check(*trial.test, damage.apply(damage.borrows ? borrowed : trial.right));
        if (split_words(trial.right).size() < damage.least_tokens) return;
        outcomes[index] = passes_for_right(verdict, trial) ? Outcome::accepted : Outcome::rejected;
      } catch (const Error& failure) {
        throw Error(
            failure.where(),
            fmt::format("given {} on {}, {}", damage.name, trial.test->name, failure.message()),
            failure.remedy());
      }
    });
    const auto accepted = std::ranges::find(outcomes, Outcome::accepted);
    if (accepted == outcomes.end()) return;
    report(damage, *trials_[static_cast<size_t>(accepted - outcomes.begin())].test,
           !contains(outcomes, Outcome::rejected));
  }

  void report(const Damage& damage, const Test& test, bool is_always) {
    using enum Damage::Acceptance;
    if (damage.acceptance == may_be_right) return;
    // One output may be right for many inputs. So this is reported only if it happens on every
    // test, and the author has no data/invalid_output to show what the checker rejects.
    if (damage.acceptance == is_doubtful_if_always &&
        (!is_always || !self_tests(problem_, "invalid_output").empty())) {
      return;
    }
    // An interactor may stop listening once it is satisfied, and a checker may read files instead.
    if (damage.acceptance == is_doubtful && reciter_) return;
    if (problem_.checker_sees_files || (damage.shortens && is_short_output_declared())) return;
    std::string remedy = damage.borrows
                             ? "Make it check the output against the input or the answer."
                             : "Make it read all that a solution must print, and nothing more.";
    if (damage.shortens && problem_.is_icpc() && !reciter_) {
      remedy += " If such an output is right, put one in data/valid_output/.";
    }
    const Error finding(place_of(tool().path),
                        fmt::format("the {} accepts {} on {}{}", role(), damage.name, test.name,
                                    is_always ? ", and on every other test tried" : ""),
                        remedy);
    // A shorter output may be right on some inputs, so it is an error only if it is always
    // accepted.
    if (is_always && damage.acceptance == is_error) {
      found_.add_error(finding);
    } else {
      found_.warnings.push_back(finding);
    }
  }

  Engine& engine_;
  const Problem& problem_;
  Verification& found_;
  std::shared_ptr<const Program> reciter_;
  std::vector<Trial> trials_;
};

}  // namespace

void probe_checker(Engine& engine, const Problem& problem, Verification& found) {
  if (problem.checker || problem.interactor) CheckerProbe(engine, problem, found).run();
}

}  // namespace judge::authoring::verifying
