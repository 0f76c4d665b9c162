// Tells prices from formulas. md4c pairs any two dollar signs into a formula, even those of "$5 and
// $20".

#include <md4c.h>

#include <functional>

#include "base/strings.hpp"
#include "export/statement/markup.hpp"

namespace judge::exporting {
namespace {

/// The places of the single dollar signs outside code, for each paragraph, heading or cell.
class DollarSigns {
 public:
  explicit DollarSigns(std::string_view markdown) : markdown_(markdown) {
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_NOHTML;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void* self) {
      static_cast<DollarSigns*>(self)->blocks.emplace_back();
      return 0;
    };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
      if (type == MD_TEXT_NORMAL) static_cast<DollarSigns*>(self)->find_in({text, size});
      return 0;
    };
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, this);
  }

  /// The character at this place, or a space if the place lies outside the text.
  char at(size_t place) const { return place < markdown_.size() ? markdown_[place] : ' '; }

  std::vector<std::vector<size_t>> blocks{{}};

 private:
  void find_in(std::string_view text) {
    // md4c makes up some texts, which then lie outside the source.
    if (std::less()(text.data(), markdown_.data()) || !std::less()(text.data(), markdown_.end()))
      return;
    const auto start = static_cast<size_t>(text.data() - markdown_.data());
    for (size_t place = start; place < start + text.size(); ++place) {
      if (at(place) == '$' && at(place - 1) != '\\' && at(place - 1) != '$' && at(place + 1) != '$')
        blocks.back().push_back(place);
    }
  }

  std::string_view markdown_;
};

/// Whether the dollar sign at `sign` belongs to a price: it touches a number, and does not seem to
/// open a formula that the sign at `next` closes.
bool is_price(const DollarSigns& text, size_t sign, size_t next) {
  const auto starts_formula = [](char c) { return is_digit(c) || is_ascii_letter(c) || c == '\\'; };
  if (is_digit(text.at(sign - 1)) && !starts_formula(text.at(sign + 1))) {
    return is_space(text.at(sign + 1)) || contains(std::string_view(".,;:!?)/"), text.at(sign + 1));
  }
  if (!is_digit(text.at(sign + 1))) return false;
  const bool follows_a_gap = is_space(text.at(next - 1)) || text.at(next - 1) == '(';
  return is_digit(text.at(next + 1)) || (follows_a_gap && starts_formula(text.at(next + 1)));
}

}  // namespace

std::string with_prices_escaped(std::string_view markdown) {
  const DollarSigns signs(markdown);
  std::string escaped;
  size_t copied = 0;
  for (const std::vector<size_t>& block : signs.blocks) {
    for (size_t index = 0; index < block.size(); ++index) {
      const bool is_last = index + 1 == block.size();
      if (!is_last && !is_price(signs, block[index], block[index + 1])) {
        ++index;
      } else if (!is_last || is_digit(signs.at(block[index] + 1))) {
        escaped.append(markdown.substr(copied, block[index] - copied)).append("\\");
        copied = block[index];
      }
    }
  }
  return escaped.append(markdown.substr(copied));
}

}  // namespace judge::exporting
