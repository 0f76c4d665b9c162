#include "classroom/marks/earlier_results.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string_view>
#include <tuple>

#include "base/display.hpp"
#include "base/error.hpp"

namespace judge::classroom {

void refuse_newer_results(const fs::path& earlier_results, int known_schema) {
  using Json = nlohmann::json;
  if (!file_exists(earlier_results)) return;
  // The schema comes first in what may be a large file, so the parser is stopped there.
  struct Found {
    Json schema;
  };
  bool is_schema = false;
  const auto look = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (is_schema) throw Found{parsed};
    is_schema = depth == 1 && event == Json::parse_event_t::key && parsed == "schema";
    return true;
  };
  try {
    std::ignore = Json::parse(std::ifstream(earlier_results), look, false);
  } catch (const Found& found) {
    if (!found.schema.is_number() || found.schema <= known_schema) return;
    throw Error({display_path(earlier_results)},
                fmt::format("these results are from a newer judge: their schema is {}, not {}",
                            found.schema.dump(), known_schema),
                "Use that judge, or choose another folder with --out.");
  }
}

std::string read_earlier_results(const fs::path& earlier_results) {
  return without_tests([&](const PieceSink& sink) { read_file_in_pieces(earlier_results, sink); });
}

/// This works line by line, because judge puts each bracket of a list of tests on a line of its
/// own, and no JSON string holds a line break.
std::string without_tests(const std::function<void(const PieceSink&)>& produce) {
  constexpr std::string_view start = "          \"tests\": [\n";
  constexpr std::string_view end = "          ]";
  std::string kept;
  std::string line;
  bool is_in_tests = false;
  produce([&](std::string_view piece) {
    while (!piece.empty()) {
      const size_t size = std::min(piece.find('\n'), piece.size() - 1) + 1;
      line += piece.substr(0, size);
      piece.remove_prefix(size);
      if (!line.ends_with('\n')) break;
      is_in_tests = is_in_tests && !line.starts_with(end);
      if (!is_in_tests) kept += line;
      is_in_tests = is_in_tests || line == start;
      line.clear();
    }
  });
  return kept + line;
}

}  // namespace judge::classroom
