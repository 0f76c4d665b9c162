#include <fmt/core.h>
#include <md4c.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.hpp"
#include "export/statement/markup.hpp"

namespace judge::exporting {
namespace {

/// What goes before and after something's content.
using Around = std::pair<std::string, std::string>;

std::string attribute_text(const MD_ATTRIBUTE& attribute) {
  return attribute.size == 0 ? "" : replace_all({attribute.text, attribute.size}, "&amp;", "&");
}

/// Walks a Markdown text and collects the content of each block and span. When one ends, a subclass
/// wraps its content in HTML or LaTeX.
class MarkdownWriter {
 public:
  MarkdownWriter(const Statement& statement, std::vector<std::string>& notes)
      : statement_(statement), notes_(notes) {}
  MarkdownWriter(const MarkdownWriter&) = delete;
  MarkdownWriter& operator=(const MarkdownWriter&) = delete;
  virtual ~MarkdownWriter() = default;

  std::string convert(std::string_view source) {
    const std::string markdown = with_prices_escaped(source);
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      if (type == MD_BLOCK_OL) {
        of(self).list_starts_.push_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
      }
      return of(self).open();
    };
    parser.enter_span = [](MD_SPANTYPE type, void*, void* self) {
      of(self).images_open_ += type == MD_SPAN_IMG ? 1 : 0;
      of(self).spans_.push_back(type);
      return of(self).open();
    };
    parser.leave_block = [](MD_BLOCKTYPE type, void* detail, void* self) {
      if (!of(self).spans_.empty()) return of(self).give_up();
      return of(self).add(of(self).block(type, detail, of(self).close()));
    };
    parser.leave_span = [](MD_SPANTYPE type, void* detail, void* self) {
      MarkdownWriter& writer = of(self);
      if (writer.spans_.empty() || writer.spans_.back() != type) return writer.give_up();
      writer.spans_.pop_back();
      writer.images_open_ -= type == MD_SPAN_IMG ? 1 : 0;
      const std::string content = writer.close();
      // An image's description is plain text.
      if (writer.images_open_ > 0) return writer.add(content);
      if (type != MD_SPAN_IMG) return writer.add(writer.span(type, detail, content));
      writer.images_.push_back(attribute_text(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src));
      return writer.add(writer.image(writer.images_.back(), content));
    };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
      if (type == MD_TEXT_NULLCHAR) return 0;
      return of(self).add(type == MD_TEXT_SOFTBR ? "\n" : of(self).text(type, {text, size}));
    };
    if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, this) != 0 ||
        has_given_up_) {
      throw Error({display_path(statement_.path)}, "this Markdown cannot be read",
                  "If a link's address has a *, _ or ~, write it as %2A, %5F or %7E.");
    }
    return close();
  }

  const std::vector<std::string>& images() const { return images_; }

 protected:
  virtual std::string block(MD_BLOCKTYPE type, const void* detail, const std::string& content) = 0;
  virtual std::string span(MD_SPANTYPE type, const void* detail, const std::string& content) = 0;
  virtual std::string image(const std::string& address, const std::string& description) = 0;
  virtual std::string text(MD_TEXTTYPE type, std::string_view text) = 0;

  template <typename Type>
  static std::string wrapped(const std::map<Type, Around>& table, Type type,
                             const std::string& content) {
    const auto around = table.find(type);
    return around == table.end() ? content : around->second.first + content + around->second.second;
  }

  /// The first number of the numbered list that is ending. md4c gives it only when the list begins.
  unsigned take_list_start() {
    const unsigned start = list_starts_.back();
    list_starts_.pop_back();
    return start;
  }

  const Statement& statement_;
  std::vector<std::string>& notes_;

 private:
  static MarkdownWriter& of(void* self) { return *static_cast<MarkdownWriter*>(self); }

  /// md4c 0.4 pairs a * in a link's address with one outside, and reports only half of that span.
  /// Such a text cannot be converted.
  int give_up() {
    has_given_up_ = true;
    return -1;
  }
  int open() {
    contents_.emplace_back();
    return 0;
  }
  int add(const std::string& text) {
    contents_.back() += text;
    return 0;
  }
  std::string close() {
    std::string content = std::move(contents_.back());
    contents_.pop_back();
    return content;
  }

  std::vector<std::string> contents_{""};
  std::vector<std::string> images_;
  std::vector<unsigned> list_starts_;
  std::vector<MD_SPANTYPE> spans_;
  int images_open_ = 0;
  bool has_given_up_ = false;
};

class HtmlFromMarkdown : public MarkdownWriter {
 public:
  using MarkdownWriter::MarkdownWriter;

 private:
  std::string block(MD_BLOCKTYPE type, const void* detail, const std::string& content) override {
    static const std::map<MD_BLOCKTYPE, Around> table{
        {MD_BLOCK_QUOTE, {"<blockquote>", "</blockquote>\n"}},
        {MD_BLOCK_UL, {"<ul>", "</ul>\n"}},
        {MD_BLOCK_LI, {"<li>", "</li>\n"}},
        {MD_BLOCK_HR, {"<hr>", "\n"}},
        {MD_BLOCK_CODE, {"<pre>\n", "</pre>\n"}},
        {MD_BLOCK_P, {"<p>", "</p>\n"}},
        {MD_BLOCK_TABLE, {"<div class=\"wide\"><table>", "</table></div>\n"}},
        {MD_BLOCK_TR, {"<tr>", "</tr>\n"}}};
    if (type == MD_BLOCK_H) {
      const unsigned level = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level;
      return fmt::format("<h{0}>{1}</h{0}>\n", std::max(level, 2U), content);
    }
    if (type == MD_BLOCK_OL) {
      return fmt::format("<ol start=\"{}\">{}</ol>\n", take_list_start(), content);
    }
    if (type != MD_BLOCK_TH && type != MD_BLOCK_TD) return wrapped(table, type, content);
    const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align;
    return fmt::format("<{0}{1}>{2}</{0}>", type == MD_BLOCK_TH ? "th" : "td",
                       align == MD_ALIGN_CENTER  ? " class=\"center\""
                       : align == MD_ALIGN_RIGHT ? " class=\"right\""
                                                 : "",
                       content);
  }

  std::string span(MD_SPANTYPE type, const void* detail, const std::string& content) override {
    static const std::map<MD_SPANTYPE, Around> table{
        {MD_SPAN_EM, {"<em>", "</em>"}},
        {MD_SPAN_STRONG, {"<strong>", "</strong>"}},
        {MD_SPAN_CODE, {"<code>", "</code>"}},
        {MD_SPAN_DEL, {"<del>", "</del>"}},
        {MD_SPAN_LATEXMATH, {std::string(inline_math_tag), "</span>"}},
        {MD_SPAN_LATEXMATH_DISPLAY, {std::string(display_math_tag), "</span>"}}};
    if (type == MD_SPAN_A) {
      return link_tag(attribute_text(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href)) +
             content + "</a>";
    }
    return wrapped(table, type, content);
  }

  std::string image(const std::string& address, const std::string& description) override {
    return image_tag(statement_, address, description, notes_);
  }

  std::string text(MD_TEXTTYPE type, std::string_view text) override {
    if (type == MD_TEXT_BR) return "<br>";
    return type == MD_TEXT_ENTITY ? std::string(text) : as_html(text);
  }
};

class LatexFromMarkdown : public MarkdownWriter {
 public:
  using MarkdownWriter::MarkdownWriter;

 private:
  std::string block(MD_BLOCKTYPE type, const void* detail, const std::string& content) override {
    static const std::map<MD_BLOCKTYPE, Around> table{
        {MD_BLOCK_QUOTE, {"\\begin{quote}\n", "\\end{quote}\n\n"}},
        {MD_BLOCK_UL, {"\n\\begin{itemize}\n", "\\end{itemize}\n\n"}},
        {MD_BLOCK_LI, {"\\item ", "\n"}},
        {MD_BLOCK_HR, {"\\bigskip", "\n\n"}},
        {MD_BLOCK_P, {"", "\n\n"}},
        {MD_BLOCK_THEAD, {"", "\\hline\n"}}};
    switch (type) {
      case MD_BLOCK_H:
        return fmt::format("\\{}section*{{{}}}\n\n",
                           static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 2 ? "sub" : "",
                           content);
      case MD_BLOCK_OL: {
        const int before = static_cast<int>(take_list_start()) - 1;
        return fmt::format("\n\\begin{{enumerate}}\n{}{}\\end{{enumerate}}\n\n",
                           before == 0 ? "" : fmt::format("\\setcounter{{enumi}}{{{}}}\n", before),
                           content);
      }
      case MD_BLOCK_CODE:
        return "\\begin{verbatim}\n" + replace_all(content, "\\end{verbatim}", "\\end {verbatim}") +
               "\\end{verbatim}\n\n";
      case MD_BLOCK_TH: {
        const MD_ALIGN align = static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align;
        columns_ += align == MD_ALIGN_CENTER ? "c|" : align == MD_ALIGN_RIGHT ? "r|" : "l|";
        return " & " + content;
      }
      case MD_BLOCK_TD:
        return " & " + content;
      case MD_BLOCK_TR:
        return content.substr(3) + " \\\\\n";
      case MD_BLOCK_TABLE:
        return fmt::format(
            "\\begin{{center}}\n\\begin{{tabular}}{{|{}}}\n\\hline\n{}\\hline\n\\end{{tabular}}\n"
            "\\end{{center}}\n\n",
            std::exchange(columns_, ""), content);
      default:
        return wrapped(table, type, content);
    }
  }

  std::string span(MD_SPANTYPE type, const void* detail, const std::string& content) override {
    static const std::map<MD_SPANTYPE, Around> table{{MD_SPAN_EM, {"\\emph{", "}"}},
                                                     {MD_SPAN_STRONG, {"\\textbf{", "}"}},
                                                     {MD_SPAN_DEL, {"\\sout{", "}"}},
                                                     {MD_SPAN_LATEXMATH, {"$", "$"}},
                                                     {MD_SPAN_LATEXMATH_DISPLAY, {"\\[", "\\]"}}};
    if (type == MD_SPAN_CODE) return "\\texttt{" + as_latex(content) + "}";
    if (type == MD_SPAN_A) {
      const std::string address =
          as_latex(attribute_text(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href));
      return address == content ? content : fmt::format("{} (\\texttt{{{}}})", content, address);
    }
    return wrapped(table, type, content);
  }

  std::string image(const std::string& address, const std::string& description) override {
    const File* file = statement_.find_image(address);
    const std::string extension = to_lower(fs::path(address).extension().native());
    if (file != nullptr && contains(split_words(".png .jpg .jpeg .pdf"), extension)) {
      return fmt::format("\\includegraphics[width=0.6\\textwidth]{{{}}}", file->name);
    }
    notes_.push_back(fmt::format(
        "The image {} is left out: LaTeX takes a PNG, JPEG or PDF in the statement's folder.",
        address));
    return description;
  }

  std::string text(MD_TEXTTYPE type, std::string_view text) override {
    static const std::map<std::string_view, std::string> entities{{"&nbsp;", "~"},
                                                                  {"&amp;", "\\&"},
                                                                  {"&lt;", "\\textless{}"},
                                                                  {"&quot;", "\""},
                                                                  {"&gt;", "\\textgreater{}"},
                                                                  {"&ndash;", "--"},
                                                                  {"&mdash;", "---"},
                                                                  {"&le;", "$\\le$"},
                                                                  {"&ge;", "$\\ge$"},
                                                                  {"&times;", "$\\times$"}};
    if (type == MD_TEXT_BR) return "\\newline\n";
    if (type == MD_TEXT_CODE || type == MD_TEXT_LATEXMATH) return std::string(text);
    return type == MD_TEXT_ENTITY && entities.contains(text) ? entities.at(text) : as_latex(text);
  }

  std::string columns_;
};

}  // namespace

std::vector<std::string> images_in_markdown(const Statement& statement) {
  std::vector<std::string> notes;
  LatexFromMarkdown writer(statement, notes);
  writer.convert(statement.text);
  return writer.images();
}

std::string markdown_to_html(const Statement& statement, std::vector<std::string>& notes) {
  return HtmlFromMarkdown(statement, notes)
      .convert(replace_all(replace_all(statement.text, "{{nextsample}}", ""),
                           "{{remainingsamples}}", ""));
}

std::string markdown_to_latex(const Statement& statement, std::vector<std::string>& notes) {
  std::string latex = LatexFromMarkdown(statement, notes).convert(statement.text);
  for (const std::string name : {"nextsample", "remainingsamples"}) {
    latex = replace_all(latex, as_latex(fmt::format("{{{{{}}}}}", name)),
                        fmt::format("\\{}{{}}", name));
  }
  return std::string(trim(latex)) + '\n';
}

}  // namespace judge::exporting
