#include "engine/build/misfit_clues.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

using language::Token;
using language::TracedError;

/// In tokens, to either side of an error.
constexpr std::ptrdiff_t longest_statement = 100;
constexpr std::string_view operator_symbols = "== != < > <= >= + - * / % += -= *= /= << >> ++ -- !";

/// The file that a path in the log refers to, or null. The path may have more folders in front,
/// because the compiler may have reached the file through another folder.
const File* file_at(const std::vector<File>& files, const std::string& path) {
  const File* found = nullptr;
  for (const File& file : files) {
    const bool fits =
        path == file.name || (path.ends_with("/" + file.name) && !path.starts_with("/usr/"));
    if (fits && (found == nullptr || file.name.size() > found->name.size())) found = &file;
  }
  return found;
}

/// Adds the words of the code. "operator==" and "~Stack" count as one word each.
void add_names(std::string_view code, std::set<std::string>& names) {
  language::for_each_line(code, language::Syntax::c, [&](language::Line line) {
    for (size_t at = 0; at < line.size(); ++at) {
      if (line[at].kind != Token::Kind::word) continue;
      std::string name(line[at].text);
      if (at > 0 && line[at - 1].is("~")) name.insert(0, "~");
      if (name == "operator" && at + 1 < line.size()) {
        name.append(line[at + 1].kind == Token::Kind::word ? " " : "").append(line[at + 1].text);
        if (line[at + 1].is("( [")) name += line[at + 1].is("(") ? ")" : "]";
      }
      names.insert(std::move(name));
    }
  });
}

/// Compilers of C and C++ put names in quotes. javac has a line for one that it cannot find.
std::set<std::string> names_in(const TracedError& error) {
  std::set<std::string> names;
  const std::string text = error.text.substr(0, error.text.find("; did you mean"));
  if (!error.places.empty() && error.places.front().file.ends_with(".java")) {
    add_names(replace_all(text, "'", " "), names);
    for (const std::string& line : split_lines(error.details)) {
      if (line.starts_with("  symbol:")) add_names(line.substr(0, line.find('(')), names);
    }
    return names;
  }
  const std::vector<std::string> parts = split(replace_all(text, "`", "'"), '\'');
  for (size_t quoted = 1; quoted < parts.size(); quoted += 2) add_names(parts[quoted], names);
  // Clang does not say which operator is missing, but it quotes the line.
  if (!text.starts_with("invalid operands to binary")) return names;
  const std::vector<std::string> lines = split_lines(error.details);
  const size_t mark = lines.size() < 2 ? std::string::npos : lines[1].find('^');
  if (mark != std::string::npos && mark < lines[0].size()) {
    add_names("operator" + lines[0].substr(mark, 2), names);
  }
  return names;
}

size_t offset_of(std::string_view text, size_t line, size_t column) {
  size_t start = 0;
  for (; line > 1 && start < text.size(); --line) {
    start = std::min(text.find('\n', start), text.size() - 1) + 1;
  }
  const size_t end = std::min(text.find('\n', start), text.size());
  // GCC counts a tab as up to 8 columns, which must not lead beyond the line's last token.
  const size_t last = text.substr(start, end - start).find_last_not_of("; \t\r");
  return start + std::min(column == 0 ? 0 : column - 1, last == std::string_view::npos ? 0 : last);
}

}  // namespace

ClueFinder::ClueFinder(const std::vector<File>& own, const std::vector<File>& hidden)
    : own_(own), hidden_(hidden) {
  for (const File& file : hidden) {
    std::vector<Token>& tokens = tokens_[file.name];
    language::for_each_line(file.content, language::syntax_of(file.name),
                            [&](language::Line line) { append(tokens, line); });
    for (const Token& token : tokens) {
      if (token.kind == Token::Kind::word) words_.emplace(token.text);
    }
  }
}

bool ClueFinder::is_used(const std::string& name) const {
  return std::ranges::all_of(split(replace_all(name, "~", ""), '.'),
                             [&](const std::string& part) { return words_.contains(part); });
}

Clues ClueFinder::clues_in(const TracedError& error) const {
  Clues clues{.text = error.text, .named = names_in(error)};
  bool is_traced = false;
  for (const TracedError::Place& place : error.places) {
    const File* own = file_at(own_, place.file);
    const File* hidden = file_at(hidden_, place.file);
    const bool is_note = place.role == TracedError::Place::Role::note;
    if (hidden != nullptr && (own == nullptr || hidden->name.size() >= own->name.size())) {
      add_statement(*hidden, place, clues);
      is_traced = is_traced || !is_note;
    } else if (own != nullptr && is_note) {
      clues.noted.emplace(own->name, place.line);
    } else if (own != nullptr && !is_traced) {
      clues.own_error = {own->name, place.line};
      is_traced = true;
    }
  }
  return clues;
}

void ClueFinder::add_statement(const File& file, const TracedError::Place& place,
                               Clues& clues) const {
  const std::vector<Token>& tokens = tokens_.at(file.name);
  const size_t offset = offset_of(file.content, place.line, place.column);
  const auto centre = std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
  const auto add = [&](auto token) {
    const auto distance = static_cast<size_t>(std::abs(token - centre));
    const std::string prefix = token->is(operator_symbols) ? "operator" : "";
    size_t& known =
        clues.used.try_emplace(prefix + std::string(token->text), distance).first->second;
    known = std::min(known, distance);
  };
  for (auto token = centre; token != tokens.end() && token - centre < longest_statement; ++token) {
    if (token->is(";")) break;
    add(token);
  }
  bool is_before = false;
  for (auto token = centre; token != tokens.begin() && centre - token < longest_statement;) {
    is_before = (--token)->is(";") || is_before;
    if (is_before) {
      clues.used_before.emplace(token->text);
    } else {
      add(token);
    }
  }
}

}  // namespace judge::engine
