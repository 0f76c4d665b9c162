#include "engine/unit/unit_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view record_start = "\036judge\037";
constexpr size_t most_failures_shown = 3;

size_t number_in(const std::string& text) {
  std::uint32_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

void take_record(std::vector<std::string> fields, std::string_view password, UnitReport& report) {
  fields.resize(6);
  const std::string& kind = fields[0];
  if (kind == "passed") {
    report.has_passed |= fields[1] == password;
  } else if (kind == "skipped" && !report.skipped) {
    report.skipped = fields[1];
  } else if (kind == "started" && !report.startup) {
    report.startup = std::chrono::microseconds(number_in(fields[1]));
  } else if (kind == "case") {
    report.cases.push_back({fields[1], fields[2],
                            fields[3].empty() ? fs::path(fields[4]).stem().native() : fields[3],
                            fs::path(fields[4]).lexically_normal()});
    report.defined_in[fields[1]] = fs::path(fields[5]).filename();
  } else if ((kind == "failure" || kind == "error") && report.failures.size() < 100) {
    report.failures.push_back({kind == "error", fields[1], number_in(fields[2]), fields[3]});
  }
}

/// The file whose path has the longest end in common with this one, or null.
const File* file_meant_by(const fs::path& path, const std::vector<File>& files) {
  const std::vector<std::string> parts = split(path.lexically_normal().native(), '/');
  const auto fit = [&](const File& file) {
    const std::vector<std::string> own = split(file.name, '/');
    const auto differs =
        std::mismatch(own.rbegin(), own.rend(), parts.rbegin(), parts.rend()).first;
    return std::pair(differs - own.rbegin(), differs == own.rend());
  };
  const auto best = std::ranges::max_element(files, {}, fit);
  return best != files.end() && fit(*best).first > 0 ? &*best : nullptr;
}

}  // namespace

UnitReport read_unit_report(std::string_view output, std::string_view password) {
  UnitReport report;
  for (size_t start = 0; (start = output.find(record_start)) != output.npos;) {
    report.printed += output.substr(0, start);
    output.remove_prefix(start + record_start.size());
    const size_t end = std::min(output.find('\036'), output.size());
    take_record(split(output.substr(0, end), '\037'), password, report);
    output.remove_prefix(end);
    // The code under test may have left a record unfinished.
    if (!output.empty() && !output.starts_with(record_start)) output.remove_prefix(1);
  }
  report.printed += output;
  report.has_passed &= !report.skipped && report.failures.empty();
  return report;
}

std::string describe_failures(const std::vector<UnitFailure>& failures,
                              const package::UnitSide& side) {
  std::vector<std::string> parts;
  for (const UnitFailure& failure : failures) {
    if (parts.size() == most_failures_shown) break;
    std::string& text = parts.emplace_back();
    if (const File* file = file_meant_by(failure.file, side.files)) {
      const std::vector<std::string> lines = split_lines(file->content);
      if (failure.line >= 1 && failure.line <= lines.size()) {
        text = fmt::format("{}, line {}: {}\n", printable_line(file->name), failure.line,
                           printable_line(trim(lines[failure.line - 1]), 160));
      }
    }
    text += trim(excerpt(trim(failure.text), 0, {.lines = 24, .line_bytes = 200}));
    text += '\n';
  }
  return join(parts, "\n");
}

}  // namespace judge::engine
