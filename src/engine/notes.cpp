#include "engine/notes.hpp"

#include <fmt/core.h>

#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/run/file_io.hpp"
#include "language/compiler_log.hpp"

namespace judge::engine {

std::vector<std::string> hints_for(const Sources& sources, const SubmissionResult& result) {
  std::vector<std::string> hints;
  if (sources.language == nullptr || result.verdict == Verdict::je) return hints;
  const auto add = [&](const std::string& hint) {
    if (!contains(hints, hint)) hints.push_back(hint);
  };
  const bool is_accepted = result.verdict == Verdict::ac;
  if (is_accepted ? result.files.is_lenient : result.verdict != Verdict::ce) {
    hints = input_file_hints(result.files, sources);
  }
  for (const TestResult& test : result.tests) {
    if (test.note.empty()) continue;
    add(fmt::format("The output was in the wrong place{}: {}.",
                    result.files.is_lenient ? ", which was forgiven" : "", test.note));
    // Only the first mistake is told, because a program could use a series of them to encode a
    // secret input.
    break;
  }
  if (is_accepted) return hints;
  for (const std::string& advice : language::advice_on(result.compile_log, *sources.language)) {
    add(advice);
  }
  const std::string log = language::with_plain_quotes(result.compile_log);
  for (const language::Hint& hint : sources.language->log_hints) {
    if (contains(log, hint.text)) add(hint.advice);
  }
  if (result.verdict == Verdict::ce) return hints;

  const std::string source = live_text(sources);
  for (const language::Hint& hint : sources.language->source_hints) {
    if (contains(source, hint.text)) add(hint.advice);
  }
  return hints;
}

std::vector<std::string> data_notes(TestData& data, const Problem& problem,
                                    const std::vector<TestResult>& tests) {
  std::map<std::string, std::vector<std::string>> files_by_repair;
  for (size_t i = 0; i < tests.size(); ++i) {
    if (!tests[i].verdict || tests[i].verdict == Verdict::je) continue;
    for (const fs::path* path : {&problem.tests[i].input, &problem.tests[i].answer}) {
      const std::vector<TextRepair> repairs = data.describe(problem, *path).repairs;
      if (repairs.empty()) continue;
      files_by_repair[describe_repairs(repairs)].push_back(
          printable_line(path->lexically_relative(problem.folder).native()));
    }
  }
  std::vector<std::string> notes;
  for (auto& [repair, files] : files_by_repair) {
    constexpr size_t most_named = 4;
    const size_t count = files.size();
    if (count > most_named) {
      files.resize(most_named);
      files.back() = "and " + count_of(count - most_named + 1, "more file");
    }
    notes.push_back(fmt::format("{} {} saved with {}, and read as clean text.", join(files, ", "),
                                count == 1 ? "was" : "were", repair));
  }
  return notes;
}

std::optional<Doubt> legacy_data_doubt(TestData& data, const Problem& problem,
                                       const std::vector<TestResult>& tests) {
  for (size_t i = 0; i < tests.size(); ++i) {
    if (tests[i].verdict != Verdict::wa && tests[i].verdict != Verdict::rte) continue;
    for (const fs::path* path : {&problem.tests[i].answer, &problem.tests[i].input}) {
      if (!data.describe(problem, *path).is_legacy) continue;
      return Doubt{.cause = "A program failed a test that is not saved as UTF-8",
                   .reason = fmt::format("failed on {}, which is not UTF-8{}",
                                         printable_line(display_path(*path)),
                                         problem.encoding.empty() ? "" : " or " + problem.encoding),
                   .remedy = "State the tests' encoding in judge.yaml, such as 'encoding: GBK'."};
    }
    const fs::path& input = problem.tests[i].input;
    if (contains(data.describe(problem, input).repairs,
                 TextRepair{TextRepair::Kind::encoding, problem.encoding})) {
      return Doubt{.cause = "A program failed on an input that was converted to UTF-8",
                   .reason = fmt::format("failed on {}, which it got as UTF-8 and not as {}",
                                         printable_line(display_path(input)), problem.encoding),
                   .remedy =
                       "Look whether it counts on the bytes of that encoding. Without 'encoding' "
                       "in judge.yaml, programs get the tests as they are saved.",
                   .override_keys = manual_score};
    }
    if (tests[i].wording.may_be_legacy_text) {
      return Doubt{.cause = "A program printed text that is not UTF-8",
                   .reason = fmt::format("printed bytes that are not UTF-8 on {}",
                                         printable_line(tests[i].name)),
                   .remedy =
                       "Look whether they are the right words in another encoding, as from a data "
                       "file of its own.",
                   .override_keys = manual_score};
    }
  }
  return std::nullopt;
}

}  // namespace judge::engine
