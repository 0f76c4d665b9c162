// The LaTeX that statements commonly use, as HTML. Formulas are passed on for KaTeX.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "export/statement/markup.hpp"

namespace judge::exporting {
namespace {

using Table = std::map<std::string, std::string, std::less<>>;

/// Commands of one argument, and the elements that they become.
const Table latex_elements{
    {"emph", "em"},          {"textit", "em"},          {"textsl", "em"},
    {"textbf", "b"},         {"texttt", "code"},        {"underline", "u"},
    {"sout", "del"},         {"textsc", "span"},        {"textrm", "span"},
    {"textsf", "span"},      {"text", "span"},          {"mbox", "span"},
    {"section", "h2"},       {"subsection", "h3"},      {"subsubsection", "h4"},
    {"paragraph", "h4"},     {"caption", "figcaption"}, {"textsuperscript", "sup"},
    {"textsubscript", "sub"}};

const Table latex_symbols{{"ldots", "…"},
                          {"dots", "…"},
                          {"textbackslash", "\\"},
                          {"textasciitilde", "~"},
                          {"textasciicircum", "^"},
                          {"textless", "&lt;"},
                          {"textgreater", "&gt;"},
                          {"textbar", "|"},
                          {"textunderscore", "_"},
                          {"textendash", "–"},
                          {"textemdash", "—"},
                          {"LaTeX", "LaTeX"},
                          {"newline", "<br>"},
                          {"par", "<p>"},
                          {"quad", "&emsp;"},
                          {"qquad", "&emsp;&emsp;"},
                          {",", "&thinsp;"},
                          {";", " "},
                          {" ", " "},
                          {"\n", " "},
                          {"-", ""},
                          {"/", ""},
                          {"@", ""},
                          {"%", "%"},
                          {"$", "$"},
                          {"&", "&amp;"},
                          {"#", "#"},
                          {"_", "_"},
                          {"{", "{"},
                          {"}", "}"},
                          {"ss", "ß"},
                          {"o", "ø"},
                          {"aa", "å"},
                          {"ae", "æ"}};

class LatexReader {
 public:
  LatexReader(const Statement& statement, std::vector<std::string>& notes)
      : statement_(statement), notes_(notes), text_(statement.text) {}

  /// Reads up to and past `end`, or to the end of the text if that is empty.
  std::string until(std::string_view end) {
    const size_t start = at_;
    descend();
    std::string html;
    const size_t open = closers_.size();
    while (end.empty() || !take(end)) {
      if (at_ < text_.size()) {
        html += next();
        continue;
      }
      if (end.empty()) break;
      at_ = start;
      fail(fmt::format("this is never closed with {}", end));
    }
    for (; closers_.size() > open; closers_.pop_back()) html += closers_.back();
    --depth_;
    return html;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    const auto line = static_cast<int>(std::ranges::count(text_.substr(0, at_), '\n')) + 1;
    throw Error(statement_.place_of_line(line), message,
                "Reword this, or write the statement in Markdown.");
  }

  void descend() {
    if (++depth_ > 100) fail("this is nested too deeply");
  }

  bool take(std::string_view prefix) {
    if (!text_.substr(at_).starts_with(prefix)) return false;
    at_ += prefix.size();
    return true;
  }

  void skip_spaces() {
    while (take(" ") || take("\t")) {
    }
  }

  std::string raw_until(std::string_view end, bool has_escapes = true) {
    const size_t start = at_;
    for (size_t place = at_; place < text_.size(); ++place) {
      if (text_.substr(place).starts_with(end)) {
        at_ = place + end.size();
        return std::string(text_.substr(start, place - start));
      }
      if (has_escapes && text_[place] == '\\') ++place;
    }
    fail(fmt::format("this is never closed with {}", end));
  }

  void skip_option() {
    if (take("[")) raw_until("]");
  }

  void open_argument() {
    while (at_ < text_.size() && is_space(text_[at_])) ++at_;
    if (!take("{")) fail("an argument in braces must follow here");
  }

  std::string argument() {
    open_argument();
    return until("}");
  }

  std::string raw_argument() {
    open_argument();
    std::string raw = raw_until("}");
    while (std::ranges::count(raw, '{') > std::ranges::count(raw, '}')) raw += "}" + raw_until("}");
    return raw;
  }

  static std::string math(const std::string& source, bool is_display) {
    return fmt::format("{}{}</span>", is_display ? display_math_tag : inline_math_tag,
                       as_html(source));
  }

  std::string next() {
    if (take("%")) {
      at_ = std::min(text_.find('\n', at_), text_.size());
      return {};
    }
    if (take("\n")) {
      skip_spaces();
      return text_.substr(at_).starts_with('\n') && tables_ == 0 ? "\n<p>" : "\n";
    }
    if (take("$$")) return math(raw_until("$$"), true);
    if (take("\\[")) return math(raw_until("\\]"), true);
    if (take("$")) return math(raw_until("$"), false);
    if (take("\\(")) return math(raw_until("\\)"), false);
    if (take("{")) return until("}");
    if (take("\\\\")) {
      skip_option();
      return tables_ > 0 ? "<tr><td>" : "<br>";
    }
    if (take("\\")) return command();
    if (tables_ > 0 && take("&")) return "<td>";
    if (take("~")) return "&nbsp;";
    constexpr std::pair<std::string_view, const char*> ligatures[] = {
        {"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}};
    for (const auto& [typed, set] : ligatures) {
      if (typewriters_ == 0 && take(typed)) return set;
    }
    return as_html(text_.substr(at_++, 1));
  }

  std::string command_name() {
    const size_t start = at_;
    while (at_ < text_.size() && is_ascii_letter(text_[at_])) ++at_;
    if (at_ == start) return at_ < text_.size() ? std::string(1, text_[at_++]) : "";
    std::string name(text_.substr(start, at_ - start));
    take("*");
    skip_spaces();
    return name;
  }

  std::string command() {
    static const Table accents{{"'", "\u0301"}, {"`", "\u0300"}, {"\"", "\u0308"}, {"^", "\u0302"},
                               {"~", "\u0303"}, {"c", "\u0327"}, {"v", "\u030C"}};
    static const Table switches{{"bf", "b"},         {"bfseries", "b"}, {"it", "em"},
                                {"em", "em"},        {"tt", "code"},    {"itshape", "em"},
                                {"ttfamily", "code"}};
    static const std::vector<std::string> only_layout = split_words(
        "noindent centering hline toprule midrule bottomrule smallskip medskip bigskip newpage "
        "clearpage pagebreak small footnotesize scriptsize normalsize large Large hfill vfill "
        "nextsample remainingsamples");
    const std::string name = command_name();
    if (latex_symbols.contains(name)) return latex_symbols.at(name);
    if (contains(only_layout, name)) return {};
    if (const auto element = latex_elements.find(name); element != latex_elements.end()) {
      const int is_code = element->second == "code" ? 1 : 0;
      typewriters_ += is_code;
      const std::string content = argument();
      typewriters_ -= is_code;
      return fmt::format("<{0}>{1}</{0}>{2}", element->second, content,
                         element->second[0] == 'h' ? "<p>" : "");
    }
    if (accents.contains(name) && at_ < text_.size()) {
      descend();
      const std::string letter = next();
      --depth_;
      return letter.empty() ? name : letter + accents.at(name);
    }
    if (switches.contains(name)) {
      closers_.push_back("</" + switches.at(name) + ">");
      return "<" + switches.at(name) + ">";
    }
    return special_command(name);
  }

  std::string special_command(const std::string& name) {
    if (contains(split_words("problemname label vspace hspace cline"), name)) {
      raw_argument();
      return {};
    }
    if (name == "begin") return environment(raw_argument());
    if (name == "item") return take("[") ? "<li><b>" + until("]") + "</b> " : "<li>";
    if (name == "footnote") return " <small>(" + argument() + ")</small>";
    if (name == "verb" && at_ < text_.size()) {
      return "<code>" + as_html(raw_until(text_.substr(at_++, 1), false)) + "</code>";
    }
    if (name == "url" || name == "href") {
      const std::string address = raw_argument();
      return link_tag(address) + (name == "url" ? as_html(address) : argument()) + "</a>";
    }
    if (name == "includegraphics") {
      skip_option();
      return image_tag(statement_, raw_argument(), "", notes_);
    }
    if (name == "illustration") {
      raw_argument();
      const std::string image = image_tag(statement_, raw_argument(), "", notes_);
      return fmt::format("<figure>{}<figcaption>{}</figcaption></figure><p>", image, argument());
    }
    fail(fmt::format("judge cannot turn \\{} into HTML", printable_line(name)));
  }

  std::string environment(const std::string& name) {
    static const Table elements{{"itemize", "ul"},           {"enumerate", "ol"},
                                {"description", "ul"},       {"quote", "blockquote"},
                                {"quotation", "blockquote"}, {"center", "figure"},
                                {"figure", "figure"},        {"table", "figure"}};
    static const Table formulas{{"equation", "gathered"},
                                {"displaymath", "gathered"},
                                {"gather", "gathered"},
                                {"align", "aligned"}};
    const std::string end = "\\end{" + name + "}";
    const std::string bare = replace_all(name, "*", "");
    if (formulas.contains(bare)) {
      return math(fmt::format("\\begin{{{0}}}{1}\\end{{{0}}}", formulas.at(bare), raw_until(end)),
                  true);
    }
    if (name == "Input" || name == "Output" || name == "Interaction") {
      return fmt::format("<h2>{}</h2><p>{}", name, until(end));
    }
    skip_option();
    if (name == "verbatim" || name == "lstlisting") {
      return "<pre>" + as_html(raw_until(end, false)) + "</pre><p>";
    }
    if (elements.contains(bare)) {
      return fmt::format("<{0}>{1}</{0}><p>", elements.at(bare), until(end));
    }
    if (name != "tabular") {
      fail(fmt::format("judge cannot turn the environment {} into HTML", printable_line(name)));
    }
    raw_argument();
    ++tables_;
    std::string rows(trim(until(end)));
    --tables_;
    constexpr std::string_view new_row = "<tr><td>";
    if (rows.ends_with(new_row)) rows.resize(rows.size() - new_row.size());
    return fmt::format("<div class=\"wide\"><table>{}{}</table></div><p>", new_row, rows);
  }

  const Statement& statement_;
  std::vector<std::string>& notes_;
  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
  int tables_ = 0;
  int typewriters_ = 0;
  /// The end tags that commands such as \bf leave to the end of their group.
  std::vector<std::string> closers_;
};

}  // namespace

std::string latex_to_html(const Statement& statement, std::vector<std::string>& notes) {
  return "<p>" + LatexReader(statement, notes).until("");
}

}  // namespace judge::exporting
