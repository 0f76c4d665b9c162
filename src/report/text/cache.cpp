#include "report/text/host.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::report {

std::string render_cache(const CacheSummary& cache, const Style& style) {
  const auto& [state, freed] = cache;
  std::string text;
  const auto add = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{}{}\n", paint(fmt::format("{:11}", label), Ink::bold, style),
                        printable_line(value));
  };
  if (freed) add("Freed", to_string(*freed));
  add("Place", state.folder);
  add("Size", to_string(state.size()));
  add("Cap", to_string(state.cap));
  add("Entries", count_of(state.entries, "build or result", "builds and results"));
  if (state.generated > 0) {
    add("Generated", fmt::format("{} of tests for {}", to_string(state.generated_size),
                                 count_of(state.generated, "read-only package")));
  }
  if (!state.trouble.empty()) {
    add("Trouble", state.trouble);
    add("", state.remedy);
  }
  return text;
}

}  // namespace judge::report
