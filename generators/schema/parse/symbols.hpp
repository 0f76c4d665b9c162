// The characters, words and fixed texts that a schema names.

#pragma once

#include <string>
#include <vector>

#include "base/yaml/yaml.hpp"
#include "generators/schema/model.hpp"

namespace judge::gen {

/// One word, or a list of them.
std::vector<std::string> parse_words(const Yaml& value);
/// "a-z0-9_" as its characters.
std::vector<std::string> parse_alphabet(const Yaml& value);
/// "()[]" as its characters.
std::vector<std::string> parse_brackets(const Yaml& value);
/// A text that the input holds as it stands.
std::string text_on_one_line(const Yaml& value);

/// Sets the symbols, and the bounds of their places.
void set_symbols(Node& field, std::vector<std::string> symbols);
/// Sets the character on a grid's diagonal. If it is not among the symbols, it is added to them,
/// but outside the bounds of the other cells.
void set_diagonal(Node& grid, const std::string& character);

}  // namespace judge::gen
