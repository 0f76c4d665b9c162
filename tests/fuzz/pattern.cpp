// The bytes are a pattern, a line feed, and a text to match against it.

#include "generators/schema/pattern.hpp"

#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {

void pattern(std::string_view bytes) {
  const std::pair<std::string, std::string> parts = cut(bytes, "\n");
  std::optional<gen::Pattern> parsed;
  if (!succeeds([&] { parsed.emplace(parts.first, Location{"input.yaml"}); })) return;
  std::vector<std::string> matches = parsed->examples();
  if (parsed->matches(parts.second)) matches.push_back(parts.second);
  for (const std::string& text : matches) {
    require(parsed->matches(text), "every example matches");
    require(parsed->can_end(gen::Pattern::start, text.size()), "a match has a possible length");
    require(
        parsed->shortest() <= text.size() && text.size() <= parsed->longest().value_or(SIZE_MAX),
        "a match lies between the shortest and the longest");
  }
}

}  // namespace judge::fuzz
