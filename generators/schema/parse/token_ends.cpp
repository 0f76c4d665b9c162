#include "generators/schema/parse/token_ends.hpp"

#include <fmt/core.h>

#include "base/strings.hpp"
#include "generators/schema/pattern.hpp"

namespace judge::gen {
namespace {

constexpr std::string_view all_digits = "0123456789";

bool share_a_character(std::string_view left, std::string_view right) {
  return left.find_first_of(right) != std::string_view::npos;
}

class TokenEnds {
 public:
  explicit TokenEnds(Model& model) : model_(model) {}

  void find() {
    for (Node& node : model_.nodes) {
      if (node.kind == Kind::line) go_through_line(node);
      if (node.kind == Kind::grid || node.has_edges()) mark(node, between_values(node, node));
      const bool is_open = node.kind == Kind::repeat && !node.length.is_fixed;
      if (is_open && !node.until && !node.is_on_one_line &&
          node.id != model_.nodes.front().children.back()) {
        fail(node,
             "If a line of its own ends the repeat, name that line with 'until', as in {repeat: "
             "0..100, until: \"0\", lines: [...]}. Without it, a repeat with a range runs to the "
             "end of the input, so it must come last.");
      }
    }
  }

 private:
  [[noreturn]] static void fail(const Node& node, const std::string& remedy) {
    throw Error(node.where, fmt::format("a reader could not tell where {} ends", node.name),
                remedy);
  }

  /// The characters that a value can start with.
  std::string first_characters(const Node& field) const {
    if (field.notation == Notation::number) {
      return std::string(all_digits) + (model_.widest(field.values).low < 0 ? "-" : "");
    }
    std::string firsts;
    for (const std::string& symbol : field.symbols) {
      if (!field.pattern || field.pattern->after(Pattern::start, symbol[0]) != Pattern::dead) {
        firsts += symbol[0];
      }
    }
    return firsts;
  }

  /// The characters that can occur in a value after its first.
  static std::string later_characters(const Node& field) {
    if (field.notation == Notation::number) {
      return std::string(all_digits) + (field.decimals > 0 ? "." : "");
    }
    std::string later;
    for (const std::string& symbol : field.symbols) {
      later += symbol.substr(field.kind == Kind::string ? 0 : 1);
    }
    return later;
  }

  /// The number of characters that every value has, or 0 if they differ.
  size_t common_width(const Node& field) const {
    std::vector<size_t> widths = transformed(field.symbols, &std::string::size);
    if (field.notation == Notation::number) {
      const Range range = model_.widest(field.values);
      if (field.decimals > 0 || field.has_edges()) return 0;
      for (const Int value : {range.low, range.high, field.diagonal.value_or(range.low)}) {
        if (value < 0) return 0;
        widths.push_back(std::max(number_text(value).size(), field.digits));
      }
    }
    return std::ranges::count(widths, widths[0]) == std::ssize(widths) ? widths[0] : 0;
  }

  /// What can follow a value of a list, other than what follows the list.
  std::string between_values(const Node& list, const Node& field) const {
    if (list.separator.empty()) return first_characters(field);
    // A reader counts the values of a list by the separators.
    if (share_a_character(list.separator, join(field.symbols, "")) ||
        share_a_character(list.separator, later_characters(field))) {
      fail(list, "Its values can hold a character of what parts them. Give another 'separator'.");
    }
    return list.separator.substr(0, 1);
  }

  void mark(Node& field, const std::string& next) const {
    if (!share_a_character(next, later_characters(field))) {
      field.stops = replace_all(next, " ", "");
      return;
    }
    if (field.kind == Kind::string) {
      field.ends_by_length = field.length.is_fixed;
      if (field.ends_by_length) return;
      const char shared = next[next.find_first_of(later_characters(field))];
      fail(field, shared == ' '
                      ? "A string that may hold spaces must end its line, unless a sign follows "
                        "it, as with 'after: \",\"' on the next field."
                      : fmt::format("It can hold '{}', which can also be what follows it. Leave "
                                    "that character out, or give the string one length.",
                                    shared));
    }
    field.token_width = common_width(field);
    if (field.token_width > 0) return;
    fail(field,
         "What follows it could be a part of it. Give it a fixed number of 'digits', "
         "or describe both as one 'pattern'.");
  }

  void find_list_end(Node& list, const Node& field, const std::string& next) const {
    if (list.length.is_fixed && !list.until) return;
    if (!list.until) {
      if (share_a_character(
              next, " \t" + list.separator + first_characters(field) + later_characters(field))) {
        fail(list,
             fmt::format("A list with a range as its count must end its line, {}or be followed "
                         "directly by a sign that it cannot hold, such as a ']'.",
                         field.kind == Kind::array ? "have 'until', " : ""));
      }
      list.list_ends = next;
    }
    if (list.separator.empty()) fail(list, "Give it a 'separator' or a fixed count.");
    if (list.until && (share_a_character(*list.until, next + list.separator + " ") ||
                       share_a_character(next, later_characters(field)))) {
      fail(list,
           "Its last word, under 'until', must stand apart from the values and what follows.");
    }
  }

  /// Goes through the line from its end, and keeps track of the characters that can follow each
  /// field.
  void go_through_line(const Node& line) {
    std::string next;
    for (size_t place = line.children.size(); place-- > 0;) {
      Node& part = model_.nodes[line.children[place]];
      // The repeat of several strings holds a block, which holds the string.
      Node& field = model_.nodes[part.id + (part.is_on_one_line ? 2 : 0)];
      if (field.kind == Kind::string && field.length.low.constant() == 0 && !field.ends_line) {
        const bool has_start = field.after ? !field.after->empty() : place == 0;
        field.is_enclosed = has_start && !part.is_on_one_line && !contains(next, ' ') &&
                            !model_.nodes[line.children[place + 1]].after.value_or("").empty();
        if (!field.is_enclosed) {
          fail(field,
               "A string that may be empty must end its line, or stand between signs that "
               "'after' gives. Several strings under one 'count' cannot be empty.");
        }
      }
      const bool is_list = part.is_on_one_line || field.kind == Kind::array;
      if (is_list) find_list_end(part, field, next);
      mark(field, is_list ? next + between_values(part, field) : next);

      const bool may_be_empty = is_list && !part.until && model_.widest(part.length).low <= 0;
      if (!may_be_empty || (part.after && !part.after->empty())) next.clear();
      if (part.after && part.after->empty()) {
        next += first_characters(field) + part.until.value_or("").substr(0, 1);
      } else {
        next += part.after.value_or(" ").front();
      }
    }
  }

  Model& model_;
};

}  // namespace

void find_token_ends(Model& model) { TokenEnds(model).find(); }

}  // namespace judge::gen
