#include "engine/notes.hpp"

#include <fmt/core.h>

#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge {
namespace {

/// The source without its line comments, and without what ONLINE_JUDGE switches off.
std::string live_text(const std::string& source) {
  std::string live;
  bool is_off = false;
  for (const std::string& line : split_lines(source)) {
    const std::string_view text = trim(line);
    const bool is_directive = text.starts_with("#if") || text.starts_with("#e");
    if (is_directive) {
      is_off = text.starts_with("#ifdef") ? text.find("ONLINE_JUDGE") == std::string::npos
                                          : text.starts_with("#ifndef ONLINE_JUDGE");
    }
    if (!is_off && !text.starts_with("//") && !text.starts_with('#')) live += line + "\n";
  }
  return live;
}

/// The first file that the source opens by name, or nothing.
std::string opened_file(const std::string& source) {
  for (const std::string& line : split_lines(source)) {
    for (const std::string_view opener : {"open", "fstream", "File", "Path", "assign"}) {
      const size_t call = line.find('(', line.find(opener));
      const size_t quote = line.find_first_of("\"'", call);
      if (quote == std::string::npos || quote > call + 12) continue;
      std::string name = line.substr(quote + 1, line.find(line[quote], quote + 1) - quote - 1);
      const bool is_file_name = name.find('.') != std::string::npos && name.size() < 100 &&
                                name.find('%') == std::string::npos;
      if (is_file_name && !name.starts_with("/dev/")) return name;
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> hints_for(const Sources& sources, const RunResult& result) {
  std::vector<std::string> hints;
  if (sources.language == nullptr || result.verdict == Verdict::ac ||
      result.verdict == Verdict::je) {
    return hints;
  }
  const auto add = [&](const std::string& hint) {
    if (!contains(hints, hint)) hints.push_back(hint);
  };
  // GCC quotes names with curly marks.
  const std::string log = replace_all(replace_all(result.compile_log, "‘", "'"), "’", "'");
  for (const Hint& hint : sources.language->log_hints) {
    if (log.find(hint.text) != std::string::npos) add(hint.advice);
  }
  if (result.verdict == Verdict::ce) return hints;

  for (const File& file : sources.files) {
    if (!contains(sources.compiled, file.name) || contains(sources.included, file.name)) continue;
    const std::string source = live_text(file.content);
    for (const Hint& hint : sources.language->source_hints) {
      if (source.find(hint.text) != std::string::npos) add(hint.advice);
    }
    if (const std::string name = opened_file(source);
        !name.empty() && !contains(sources.included, name)) {
      add(fmt::format(
          "The program opens the file {}. This problem uses standard input and standard output.",
          printable_line(name)));
    }
  }
  return hints;
}

std::vector<std::string> data_notes(TestData& data, const Problem& problem,
                                    const std::vector<TestResult>& tests) {
  std::map<std::string, std::vector<std::string>> files_by_repair;
  for (size_t i = 0; i < tests.size(); ++i) {
    if (!tests[i].verdict || tests[i].verdict == Verdict::je) continue;
    for (const fs::path* path : {&problem.tests[i].input, &problem.tests[i].answer}) {
      const std::vector<std::string> repairs = data.describe(*path).repairs;
      if (repairs.empty()) continue;
      files_by_repair[join(repairs, " and ")].push_back(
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

}  // namespace judge
