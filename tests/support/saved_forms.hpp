#pragma once

#include <string>
#include <vector>

#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace judge::test {

/// The text as editors save it in Unicode: other line ends, a byte order mark, UTF-16.
inline std::vector<std::string> unicode_forms(const std::string& text) {
  const std::string marked = "\uFEFF" + replace_all(text, "\n", "\r\n");
  return {replace_all(text, "\n", "\r\n"), replace_all(text, "\n", "\r"), marked,
          from_utf8(marked, "UTF-16LE").value(), from_utf8(text, "UTF-16BE").value()};
}

/// Also in a legacy encoding, and with blank lines.
inline std::vector<std::string> saved_forms(const std::string& text) {
  std::vector<std::string> forms = unicode_forms(text);
  forms.push_back(from_utf8(text, "WINDOWS-1252").value());
  forms.push_back("\n" + replace_all(text, "\n", "\n  \n\n"));
  return forms;
}

}  // namespace judge::test
