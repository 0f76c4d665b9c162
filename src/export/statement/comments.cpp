#include <md4c.h>

#include <algorithm>
#include <functional>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "export/statement/markup.hpp"

namespace judge::exporting {
namespace {

/// The place after the next `end`, or the end of the text.
size_t place_past(std::string_view text, std::string_view end, size_t from) {
  const size_t found = text.find(end, from);
  return found == std::string::npos ? text.size() : found + end.size();
}

/// The command at the start of `text`, which must start with a backslash: "\verb" or "\%", say.
std::string_view first_command(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && is_ascii_letter(text[end])) ++end;
  return text.substr(0, std::max<size_t>(end, 2));
}

/// The length of the command at the start of `text`, together with any argument or body that it
/// takes literally.
size_t literal_length(std::string_view text) {
  const std::string_view command = first_command(text);
  size_t at = command.size();
  if (command == "\\begin") {
    for (const std::string& name : split_words("verbatim verbatim* Verbatim lstlisting minted")) {
      if (text.substr(at).starts_with("{" + name + "}")) {
        return place_past(text, "\\end{" + name + "}", at);
      }
    }
  }
  if (!contains(split_words("\\verb \\lstinline \\url \\href"), command)) return at;
  if (text.substr(at).starts_with('*')) ++at;
  if (command != "\\verb" && text.substr(at).starts_with('[')) at = place_past(text, "]", at);
  if (at == text.size()) return at;
  const std::string_view end = text[at] == '{' && command != "\\verb" ? "}" : text.substr(at, 1);
  return std::min(place_past(text, end, at + 1), place_past(text, "\n", at));
}

/// For a `text` that starts with \iffalse or \else, the offset after the \else or \fi that ends
/// that branch. 0 if nothing does.
size_t branch_length(std::string_view text) {
  size_t depth = 1;
  for (size_t at = text.find('\\', 1); at < text.size(); at = text.find('\\', at)) {
    const std::string_view command = first_command(text.substr(at));
    at += command.size();
    if (command.starts_with("\\if") && command != "\\iff" && command != "\\ifthenelse") ++depth;
    if ((command == "\\else" && depth == 1) || (command == "\\fi" && --depth == 0)) return at;
  }
  return 0;
}

/// Finds the parts of one LaTeX text that are never shown.
class HiddenParts {
 public:
  /// The length of the hidden part at the start of `rest`, or 0 if there is none.
  size_t length_at(std::string_view rest) {
    if (rest.starts_with("\\begin{comment}")) return place_past(rest, "\\end{comment}", 0);
    if (closings_.contains(rest.data())) return closing.size();
    if (first_command(rest) != "\\iffalse") return 0;
    const size_t length = branch_length(rest);
    if (rest.substr(0, length).ends_with(otherwise)) {
      const std::string_view shown = rest.substr(length - otherwise.size());
      const size_t end = branch_length(shown);
      if (shown.substr(0, end).ends_with(closing)) closings_.insert(&shown[end - closing.size()]);
    }
    return length;
  }

 private:
  static constexpr std::string_view otherwise = "\\else";
  static constexpr std::string_view closing = "\\fi";

  /// The positions of each \fi that must be removed because its \iffalse and \else have been.
  std::set<const char*> closings_;
};

bool is_in_markdown_code(std::string_view markdown, size_t place) {
  struct Search {
    const char* wanted;
    bool is_found = false;
  } search{markdown.data() + place};
  MD_PARSER parser{};
  parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
  parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
  parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  // md4c's pieces point into the source, so their addresses tell where they lie.
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* state) {
    Search& own = *static_cast<Search*>(state);
    const std::less<> is_before;
    if (type == MD_TEXT_CODE && !is_before(own.wanted, text) && is_before(own.wanted, text + size))
      own.is_found = true;
    return 0;
  };
  md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &search);
  return search.is_found;
}

}  // namespace

std::string without_latex_comments(std::string_view text) {
  std::string kept;
  HiddenParts hidden;
  while (!text.empty()) {
    size_t length = 1;
    if (text.front() == '%') {
      length = std::min(text.find('\n'), text.size());
      kept += '%';
    } else if (text.front() != '\\') {
      kept += text.front();
    } else if (length = hidden.length_at(text); length > 0) {
      for (const char c : text.substr(0, length)) kept += c == '\n' ? "%\n" : "";
    } else {
      length = literal_length(text);
      kept += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return kept;
}

std::string without_markdown_comments(std::string text, const fs::path& path) {
  int line = 1;
  bool starts_line = true;
  for (size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    // The other way to write a comment is a link definition that nothing refers to.
    const bool is_link =
        starts_line && (rest.starts_with("[//]:") || rest.starts_with("[comment]:"));
    const bool opens = rest.starts_with("<!--") && (at == 0 || text[at - 1] != '\\');
    const bool is_closed = opens && rest.find("-->", 2) != std::string::npos;
    // The text is parsed anew each time, since a removed comment may have held a backtick.
    if ((!is_link && !is_closed && !(opens && starts_line)) || is_in_markdown_code(text, at)) {
      line += text[at] == '\n' ? 1 : 0;
      starts_line = text[at] == '\n' || (starts_line && is_space(text[at]));
      ++at;
      continue;
    }
    if (opens && !is_closed) {
      throw Error({display_path(path), line}, "this comment is never closed", "End it with -->.");
    }
    size_t length = is_link ? std::min(rest.find('\n'), rest.size()) : place_past(rest, "-->", 2);
    if (starts_line) length = std::min(rest.find_first_not_of(" \t", length), rest.size());
    line += static_cast<int>(std::ranges::count(rest.substr(0, length), '\n'));
    text.erase(at, length);
  }
  return text;
}

}  // namespace judge::exporting
