#include "generators/draft/write/spelling.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/recipe/text.hpp"

namespace judge::gen::drafting {
namespace {

struct CharacterClass {
  char first;
  char last;
  const char* name;

  Characters all() const { return characters_from(first, last); }
  int count_in(Characters characters) const {
    int count = 0;
    for (char c = first; c <= last; ++c) count += (characters & character_bit(c)) != 0 ? 1 : 0;
    return count;
  }
};

constexpr CharacterClass character_classes[] = {
    {'a', 'z', "small letters"}, {'A', 'Z', "capitals"}, {'0', '9', "digits"}};

std::string listed_characters(Characters characters) {
  std::string text;
  const auto take = [&](char c) {
    const bool is_there = (characters & character_bit(c)) != 0;
    characters &= ~character_bit(c);
    return is_there;
  };
  for (const CharacterClass& each : character_classes) {
    std::string run;
    for (char c = each.first; c <= each.last + 1; ++c) {
      if (c <= each.last && take(c)) {
        run += c;
        continue;
      }
      text += run.size() > 3 ? std::string{run.front(), '-', run.back()} : run;
      run.clear();
    }
  }
  // The first is taken for the simplest, and a dash between two others could make a range.
  if (take('.')) text += '.';
  for (char c = '!'; c <= '~'; ++c) {
    if (c != '-' && take(c)) text += c;
  }
  if (take(' ')) text += ' ';
  if (take('-')) text += '-';
  return text;
}

}  // namespace

std::string quoted_characters(Characters characters) {
  return yaml_quoted(characters == 0 ? "a" : listed_characters(characters));
}

std::string alphabet_of(Desk& desk, const std::string& name, const Tally& tally) {
  Characters characters = tally.seen;
  for (const CharacterClass& each : character_classes) {
    const int seen = each.count_in(tally.seen);
    const int size = each.count_in(each.all());
    if (seen == 0 || seen == size) continue;
    // Characters that have come only once suggest that others have not come at all.
    const bool has_rare = each.count_in(tally.once()) > 0;
    Belief belief = has_rare ? Belief::likely : Belief::sure;
    if (has_rare && seen >= 5) belief = Belief::far_fetched;
    if (!has_rare && seen * 4 >= size * 3 && each.first != '0') belief = Belief::possible;
    const std::string listed = listed_characters(tally.seen & each.all());
    if (!desk.believes({name, belief, fmt::format("{} has no {} but {}", name, each.name, listed),
                        listed, std::string{each.first, '-', each.last}}))
      characters |= each.all();
  }
  return quoted_characters(characters);
}

std::string brackets_among(Characters characters) {
  std::string text;
  for (const char* pair : {"()", "[]", "{}", "<>"}) {
    if ((characters & character_bit(pair[0])) != 0) text += pair;
  }
  return yaml_quoted(text);
}

std::string pattern_of_numerals(const TokenFacts& tokens) {
  std::string text = (tokens.characters.seen & character_bit('-')) != 0 ? "-?" : "";
  text += fmt::format("[0-9]{{1,{}}}", number_text(tokens.whole_length.high));
  if (tokens.fraction_length.high > 0) {
    text += fmt::format("(\\.[0-9]{{1,{}}}){}", number_text(tokens.fraction_length.high),
                        tokens.fraction_length.low == 0 ? "?" : "");
  }
  return yaml_quoted(text);
}

std::string pattern_of(const std::vector<Run>& runs) {
  std::string text;
  for (const Run& run : runs) {
    const auto* each = std::ranges::find(character_classes, run.kind, &CharacterClass::first);
    if (each == std::end(character_classes)) {
      if (run.marks.size() > 1) text += '[';
      for (const char mark : run.marks) {
        const bool is_special = contains(run.marks.size() > 1 ? "\\^[]-" : "\\^$.|?*+()[]{}", mark);
        text += is_special ? std::string{'\\', mark} : std::string{mark};
      }
      if (run.marks.size() > 1) text += ']';
      continue;
    }
    text += fmt::format("[{}-{}]", each->first, each->last);
    if (run.length.high == 1) continue;
    text += fmt::format("{{{}{}}}", run.length.varies() ? number_text(run.length.low) + "," : "",
                        number_text(run.length.high));
  }
  return yaml_quoted(text);
}

}  // namespace judge::gen::drafting
