#include "export/statement/markup.hpp"

#include <fmt/core.h>

#include <map>

#include "base/hash.hpp"
#include "base/strings.hpp"

namespace judge::exporting {
namespace {

std::string with_escapes(std::string_view text, const std::map<char, std::string_view>& escapes) {
  std::string escaped;
  for (const char c : text) {
    if (const auto escape = escapes.find(c); escape != escapes.end()) {
      escaped += escape->second;
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

std::string as_latex(std::string_view text) {
  static const std::map<char, std::string_view> escapes{{'\\', "\\textbackslash{}"},
                                                        {'{', "\\{"},
                                                        {'}', "\\}"},
                                                        {'$', "\\$"},
                                                        {'&', "\\&"},
                                                        {'#', "\\#"},
                                                        {'_', "\\_"},
                                                        {'%', "\\%"},
                                                        {'~', "\\textasciitilde{}"},
                                                        {'^', "\\textasciicircum{}"},
                                                        {'<', "\\textless{}"},
                                                        {'>', "\\textgreater{}"},
                                                        {'[', "{[}"},
                                                        {']', "{]}"}};
  // LaTeX would join two hyphens into a dash.
  return replace_all(replace_all(with_escapes(text, escapes), "--", "-{}-"), "--", "-{}-");
}

std::string link_tag(std::string_view address) {
  const std::string lower = to_lower(address);
  const bool is_followed =
      lower.starts_with("https://") || lower.starts_with("http://") || lower.starts_with("mailto:");
  return is_followed ? fmt::format(R"(<a href="{}" rel="noreferrer">)", as_html(address)) : "<a>";
}

std::string image_tag(const Statement& statement, const std::string& address,
                      const std::string& description, std::vector<std::string>& notes) {
  const File* image = statement.find_image(address);
  if (image != nullptr && !image_type(image->name).empty()) {
    return fmt::format(R"(<img alt="{}" src="data:{};base64,{}">)", description,
                       image_type(image->name), base64_of(image->content));
  }
  notes.push_back(fmt::format(
      "The image {} is left out: {}.", address,
      image == nullptr ? "it is not in the statement's folder" : "a page cannot show a PDF"));
  return fmt::format(R"(<span class="quiet">[image: {}]</span>)",
                     description.empty() ? as_html(address) : description);
}

}  // namespace judge::exporting
