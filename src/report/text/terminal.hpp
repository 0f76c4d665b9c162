#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"
#include "report/style.hpp"

// This library presents results: as text for the terminal, and as JSON, CSV and HTML. It changes no
// result and runs no program. Its functions return text, and their callers print or save it.
//
// It writes no file, and reads one only by way of classroom::student_view, which loads a student's
// sources. Style asks the terminal and the environment what can be shown, and Progress reads the
// clock and draws on the terminal itself.

namespace judge::report {

/// What `judge run` prints. It shows secret tests, so it is for whoever holds the package.
std::string render_run(const SubmissionResult& result, const Style& style);

/// The verdicts of any number of tests in a few lines: a row of marks for each folder of tests.
std::string render_overview(const std::vector<TestResult>& tests, const Style& style);

/// A title, and the text below it behind a bar.
std::string render_block(std::string_view title, std::string_view text, const Style& style);

/// Shows the transcript, or else both outputs if `compares` is set, and then standard error.
std::string render_outputs(const engine::Evidence& evidence, bool compares, const Style& style);

/// Joins the sections that are not empty, with a blank line between them.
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
