#include "classroom/class_stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>

#include "authoring/stress/stress.hpp"
#include "base/display.hpp"
#include "base/strings.hpp"
#include "base/wire.hpp"
#include "engine/build/build_submission.hpp"
#include "engine/check/check.hpp"
#include "engine/judge.hpp"
#include "engine/memo.hpp"
#include "engine/run/execute.hpp"
#include "package/shown.hpp"
#include "package/tree.hpp"

namespace judge::classroom {
namespace {

/// Equal for inputs that differ only in their spacing.
Digest digest_of_words(std::string_view input) {
  std::string words;
  for (const char c : trim(input)) {
    if (!is_space(c)) {
      words += c;
    } else if (!words.ends_with(' ')) {
      words += ' ';
    }
  }
  return sha256(words);
}

StressFinding finding_of(const authoring::StressResult& result) {
  StressFinding finding{.verdict = result.verdict,
                        .message = result.message,
                        .runs = result.runs,
                        .seed = result.seed};
  if (!finding.has_counterexample()) return finding;
  const authoring::Counterexample& example = *result.counterexample;
  finding.evidence = example.evidence;
  finding.diagnosis = result.diagnosis;
  for (const std::string& arg : example.args) finding.args.push_back(printable_line(arg));
  finding.input = sha256(example.input);
  finding.is_minimal = example.shrinking == authoring::Counterexample::Shrinking::finished;
  finding.is_cut_short = example.shrinking == authoring::Counterexample::Shrinking::out_of_budget;
  return finding;
}

/// Whether the finding may mention the file's name. That name may be its author's, so such a
/// finding must not be shown to another student.
bool may_name(const StressFinding& finding, const std::string& file) {
  const engine::Evidence& evidence = finding.evidence;
  const std::string texts =
      finding.message + evidence.actual + evidence.transcript + finding.diagnosis.message;
  return !evidence.error_output.empty() || contains(texts, fs::path(file).filename().string());
}

/// Adapts the finding for the same source under another name to this program of one file.
StressFinding for_own_file(StressFinding finding, const engine::Sources& sources) {
  if (!finding.diagnosis) return finding;
  const auto& renamed = sources.handed_in_as;
  finding.diagnosis.file = renamed.empty() ? sources.files.front().name : renamed.begin()->second;
  return finding;
}

/// Stress-tests the submissions to one problem, and keeps the findings in the store.
class ProblemStress {
 public:
  ProblemStress(Engine& engine, const Problem& problem, const CourseProblem& entry,
                const ClassStressOptions& options)
      : engine_(engine),
        problem_(problem),
        hides_secret_inputs_(entry.hides_secret_inputs.value_or(false)),
        options_(options),
        tester_(engine, problem) {
    Hasher hasher;
    hasher.add("class stress")
        .add(engine.cpu_model)
        .add(problem.encoding)
        .add(engine::checker_key(engine, problem));
    hasher.add(std::uint64_t{options.runs}).add(options.diagnoses ? 1 : 0);
    hasher.add(hides_secret_inputs_ ? 1 : 0);
    hasher.add(engine.builder.package_program(problem, problem.reference()->source).key());
    for (const package::ProgramSource& validator : problem.input_validators) {
      hasher.add(engine.builder.package_program(problem, validator).key());
    }
    add_generators(hasher);
    add_tests(hasher);
    package_key_ = hasher.finish();
  }

  /// Equal programs get equal findings, from one search.
  StressFinding examine(const JudgedHandIn& graded) {
    try {
      const engine::BuiltSubmission build =
          engine::build_submission(engine_, problem_, graded.hand_in.read());
      if (!build.program) throw Error("it no longer compiles: " + build.failure);
      const bool is_rejected = graded.result.verdict != Verdict::ac;
      Hasher hasher;
      hasher.add(package_key_).add(is_rejected ? "rejected" : "accepted");
      engine::hash_limits(engine::limits_for(problem_, build.program->language()), hasher);
      Hasher with_names = hasher;
      with_names.add(build.program->key());
      // A diagnosis names a file as it was handed in, so those names belong in the key.
      const engine::Sources& sources = build.sources;
      for (const auto& [compiled, own] : sources.handed_in_as) with_names.add(compiled).add(own);
      const Digest key = with_names.finish();
      if (sources.files.size() == 1 && sources.data.empty() && !sources.unit_tests) {
        hasher.add("any name").add(build.program->toolchain().identity);
        hasher.add(sources.files.front().content).add(sources.options);
        // The same source can behave differently under a name that hides a library, such as
        // random.py. The tests would show that, so their outcome is part of the key.
        hasher.add(to_string(graded.result.verdict))
            .add(fmt::format("{}", graded.result.score.value_or(0)));
        const Search& shared = search_once(hasher.finish(), key, build, is_rejected);
        if (shared.program == key) return shared.finding;
        if (!shared.may_name_file) return for_own_file(shared.finding, sources);
      }
      return search_once(key, key, build, is_rejected).finding;
    } catch (const std::exception& failure) {
      return {.verdict = Verdict::je, .message = engine::judge_error_line(failure)};
    }
  }

 private:
  struct Search {
    /// The key of the program that was searched, with the names of its files.
    Digest program;
    StressFinding finding;
    bool may_name_file = false;

    static void fields(auto& self, auto& each) {
      each(self.program, self.finding, self.may_name_file);
    }
  };

  const Search& search_once(const Digest& key, const Digest& program,
                            const engine::BuiltSubmission& build, bool is_rejected) {
    return searches_.get(key, [&] {
      if (const auto stored = engine_.store.get(key)) return wire::decode<Search>(*stored);
      Search made{program, search(build, is_rejected)};
      made.may_name_file = may_name(made.finding, build.sources.files.front().name);
      if (made.finding.verdict != Verdict::je && !made.finding.is_cut_short)
        engine_.store.put(key, wire::encode(made));
      return made;
    });
  }

  void add_generators(Hasher& hasher) const {
    for (const package::ProgramSource& generator : problem_.generators) {
      hasher.add(generator.name).add(sha256(read_file(generator.path)));
      for (const fs::path& file : generator.resources) hasher.add(sha256(read_file(file)));
    }
    for (const Test& test : problem_.tests) hasher.add(test.made_by);
    package::PackageTree tree(problem_.folder);
    const std::optional<package::PackageTree::Entry> folder = tree.find("generators");
    if (!folder) return;
    for (const fs::path& file : tree.check_contents(*folder)) {
      hasher.add(file.lexically_relative(folder->path).native()).add(sha256(read_file(file)));
    }
  }

  void add_tests(Hasher& hasher) {
    for (const Test& test : problem_.tests) {
      hasher.add(engine_.test_data.describe(problem_, test.input).digest);
      hasher.add(engine_.test_data.describe(problem_, test.answer).digest);
      hasher.add(test.args).add(test.checker_args).add(shows_its_data(test) ? "open" : "secret");
      for (const auto& [name, args] : test.validator_args) hasher.add(name).add(args);
      if (test.full_feedback) continue;
      has_secret_settings_ = has_secret_settings_ || !test.args.empty() || !test.files.empty();
    }
  }

  bool shows_its_data(const Test& test) const {
    return test.full_feedback && package::is_shown_as_it_is(problem_, test);
  }

  bool is_open(const authoring::Origin& origin) const {
    using Kind = authoring::Origin::Kind;
    const auto test = std::ranges::find(problem_.tests, origin.name, &Test::name);
    return origin.kind == Kind::edge_case ||
           (origin.kind == Kind::test && test != problem_.tests.end() && shows_its_data(*test));
  }

  /// Whether a secret test has this input. An input that an open test has too is no secret.
  bool is_secret_test(std::string_view input) {
    std::call_once(has_read_secrets_, [&] {
      for (const bool is_open : {false, true}) {
        for (const Test& test : problem_.tests) {
          if (shows_its_data(test) != is_open) continue;
          const Digest digest = digest_of_words(*engine_.test_data.read(problem_, test.input).text);
          if (is_open) {
            secret_inputs_.erase(digest);
          } else {
            secret_inputs_.insert(digest);
          }
        }
      }
    });
    return secret_inputs_.contains(digest_of_words(input));
  }

  /// Tries fresh inputs before those derived from the tests, since fresh ones can more often be
  /// shown to the student.
  StressFinding search(const engine::BuiltSubmission& build, bool is_rejected) {
    bool is_from_open_input = false;
    const auto test = [&](authoring::StressOptions options) {
      options.shrink_time = options_.shrink_time;
      authoring::StressResult result = tester_.test(*build.program, options);
      if (is_rejected && options_.diagnoses) tester_.diagnose(build, result);
      StressFinding finding = finding_of(result);
      if (!finding.has_counterexample() || !result.counterexample) return finding;
      is_from_open_input = is_open(result.counterexample->origin);
      finding.equals_secret_test = is_secret_test(result.counterexample->input);
      // Even a fresh input runs with the secret tests' arguments and files.
      finding.is_secret =
          has_secret_settings_ || (hides_secret_inputs_ && finding.equals_secret_test);
      return finding;
    };
    authoring::StressOptions on_fresh_inputs{.runs = options_.runs, .with_tests = false};
    // Secret inputs are barred only for a rejected program. A finding for an accepted one is shown
    // to the teacher alone.
    if (hides_secret_inputs_ && is_rejected)
      on_fresh_inputs.is_barred = [this](const std::string& input) {
        return is_secret_test(input);
      };
    StressFinding fresh = test(on_fresh_inputs);
    if (!is_rejected || fresh.has_counterexample()) return fresh;

    // An input that began as a secret test stays secret however far it is shrunk, because it keeps
    // the values that cause the failure.
    StressFinding derived = test({});
    derived.runs += fresh.runs;
    if (derived.has_counterexample() && !is_from_open_input) derived.is_secret = true;
    return derived;
  }

  Engine& engine_;
  const Problem& problem_;
  bool hides_secret_inputs_;
  ClassStressOptions options_;
  authoring::StressTester tester_;
  Digest package_key_;
  bool has_secret_settings_ = false;
  std::once_flag has_read_secrets_;
  std::set<Digest> secret_inputs_;
  engine::Memo<Digest, Search> searches_;
};

/// Uses the counterexample's diagnosis if the result has none, or if the result's own is of a
/// secret test and the counterexample may be shown.
void take_better_diagnosis(JudgedHandIn& graded) {
  const StressFinding& finding = *graded.stress;
  Diagnosis& diagnosis = graded.result.diagnosis;
  if (!finding.diagnosis || (diagnosis && (!diagnosis.is_secret || finding.is_secret))) return;
  diagnosis = finding.diagnosis;
  diagnosis.is_secret = finding.is_secret;
}

/// The doubt to raise about this finding, if the teacher should hear of it.
std::optional<Doubt> stress_doubt(const JudgedHandIn& graded) {
  const StressFinding& finding = *graded.stress;
  if (finding.verdict == Verdict::je) {
    return Doubt{.cause = "The stress test failed",
                 .reason = "could not be stress-tested: " + finding.message,
                 .remedy = "Run judge stress on it to see more.",
                 .may_change_mark = false};
  }
  if (graded.result.verdict != Verdict::ac || !finding.has_counterexample()) return std::nullopt;
  return Doubt{.cause = "A wrong program passed every test",
               .reason = fmt::format(
                   "passed every test, but gets {} on the input '{}' ({}). Its mark is unchanged",
                   to_string(finding.verdict), printable_line(trim(finding.evidence.input), 60),
                   finding.message),
               .remedy =
                   "To make such an input count for everyone, run judge stress --save on the "
                   "program, and grade again."};
}

}  // namespace

void stress_hand_in(Engine& engine, const Problem& problem, const CourseProblem& entry,
                    const ClassStressOptions& options, JudgedHandIn& work) {
  work.stress = ProblemStress(engine, problem, entry, options).examine(work);
  take_better_diagnosis(work);
}

std::vector<std::string> stress_candidates(Engine& engine, const std::vector<Problem>& problems,
                                           const std::vector<CourseProblem>& entries,
                                           const ClassStressOptions& options,
                                           std::vector<Candidate>& candidates,
                                           const engine::OnProgress& on_progress) {
  std::vector<std::string> warnings;
  std::vector<std::optional<ProblemStress>> testers(problems.size());
  for (size_t index = 0; index < problems.size(); ++index) {
    try {
      testers[index].emplace(engine, problems[index], entries[index], options);
    } catch (const std::exception& failure) {
      warnings.push_back(fmt::format("{} was not stress-tested: {}", problems[index].id,
                                     engine::judge_error_line(failure)));
    }
  }

  std::vector<std::pair<ProblemStress*, JudgedHandIn*>> jobs;
  std::vector<std::pair<ProblemStress*, JudgedHandIn*>> copies;
  std::set<std::pair<size_t, std::string>> seen;
  for (Candidate* candidate : candidates_that_count(candidates)) {
    std::optional<ProblemStress>& tester = testers[candidate->problem];
    const Verdict verdict = candidate->work.result.verdict;
    if (tester && verdict != Verdict::ce && verdict != Verdict::je) {
      const bool is_new = seen.emplace(candidate->problem, candidate->work.digest).second;
      (is_new ? jobs : copies).emplace_back(&*tester, &candidate->work);
    }
  }
  // Copies come last, or their workers would only wait for the search of the first.
  append(jobs, copies);
  std::atomic<size_t> done = 0;
  on_progress(0, jobs.size());
  engine.workers.for_each(jobs.size(), [&](size_t index) {
    const auto& [tester, graded] = jobs[index];
    graded->stress = tester->examine(*graded);
    take_better_diagnosis(*graded);
    on_progress(++done, jobs.size());
  });
  return warnings;
}

void add_stress_doubts(Grading& grading) {
  size_t shown = 0;
  size_t secret_tests = 0;
  for (const StudentMarks& student : grading.students) {
    for (const std::optional<JudgedHandIn>& graded : student.submissions) {
      if (!graded || !graded->stress) continue;
      if (graded->shows_counterexample()) {
        ++shown;
        if (graded->stress->equals_secret_test) ++secret_tests;
      }
      std::optional<Doubt> doubt = stress_doubt(*graded);
      if (!doubt) continue;
      doubt->path = graded->hand_in.path;
      doubt->students = {student.id};
      grading.doubts.push_back(std::move(*doubt));
    }
  }
  if (secret_tests == 0) return;
  grading.warnings.push_back(fmt::format(
      "Students' pages show {}, of which {} equal to a secret test. If the tests must stay secret, "
      "write 'failing_inputs: not-secret' in judge.yaml and grade again before you send the pages.",
      count_of(shown, "failing input"), count_of(secret_tests, "is", "are")));
}

}  // namespace judge::classroom
