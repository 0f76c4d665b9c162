#pragma once

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "generators/draft/drafter.hpp"
#include "generators/draw/draw.hpp"

namespace judge::gen::drafting {

inline Schema schema_in_brackets(const std::string& items) {
  return Schema::parse("input: " + items, "input.yaml");
}

inline Drafter drafter_of(const std::vector<std::string>& tests) {
  return Drafter(transformed(tests, [](const std::string& text) {
    return Example{text.size(), [text] { return text; }};
  }));
}

/// Different inputs, with sizes of up to `largest`.
inline std::vector<std::string> tests_from(const Schema& schema, std::size_t count,
                                           Int largest = 12, std::uint64_t seed = 0) {
  std::vector<std::string> tests;
  for (std::size_t number = 0; number < count; ++number) {
    std::string text = draw(schema, 1000 * seed + number, {{Size::Rule::within, {0, largest}}});
    if (!contains(tests, text)) tests.push_back(std::move(text));
  }
  return tests;
}

/// The draft on one line, without its comments.
inline std::string gist_of(const Draft& draft) {
  std::vector<std::string> words;
  for (const std::string& line : split_lines(draft.text)) {
    if (!line.starts_with('#')) append(words, split_words(line.substr(0, line.find(" # "))));
  }
  return join({words.begin() + 1, words.end()}, " ");
}

}  // namespace judge::gen::drafting
