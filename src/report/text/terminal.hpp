#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"
#include "report/style.hpp"

namespace judge::report {

/// What `judge run` prints. It shows secret tests, so it is for whoever holds the package.
std::string render_run(const SubmissionResult& result, const Style& style);

/// The verdicts of any number of tests in a few lines: a row of marks for each folder of tests.
std::string render_overview(const std::vector<TestResult>& tests, const Style& style);

/// A title, and the text below it behind a bar.
std::string render_block(std::string_view title, std::string_view text, const Style& style);

/// The transcript, or else both outputs if `compares`, and then standard error.
std::string render_outputs(const engine::Evidence& evidence, bool compares, const Style& style);

/// Those that are not empty, with a blank line between them.
std::string join_sections(std::vector<std::string> sections);

/// "WA (wrong answer)"
std::string verdict_in_full(Verdict verdict, const Style& style);

/// Empty for AC.
std::string render_compile_log(Verdict verdict, const std::string& log, const Style& style);

std::string render_diagnosis(const Diagnosis& diagnosis, const Style& style);

std::string render_notes(const std::vector<std::string>& notes, const Style& style);

/// "sandbox: namespaces", or a warning if there was none.
std::string render_sandbox(std::string_view level, const Style& style);

}  // namespace judge::report
