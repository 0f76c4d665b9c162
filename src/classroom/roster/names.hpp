#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::classroom {

/// The runs of letters and digits, in lower case and without accents: "Núñez, J." is nunez, j.
std::vector<std::string> plain_words(std::string_view text);

/// The plain words, run together: "E-Mail" and "email" are the same.
std::string plain_key(std::string_view text);

/// Two spellings of one name share a key: "Jane Doe", "DOE, Jane", "jane_doe" and "doejane".
std::vector<std::string> name_keys(std::string_view name);

/// An id or address, whatever its letter case and whether a spreadsheet took it for a number.
std::string id_key(std::string_view id);

}  // namespace judge::classroom
