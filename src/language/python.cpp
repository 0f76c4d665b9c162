#include "language/python.hpp"

#include <algorithm>

#include "language/scanner.hpp"

namespace judge::language {
namespace {

class PythonReader {
 public:
  explicit PythonReader(const File& source) : source_(source) {}

  std::vector<Declaration> read() {
    int open_brackets = 0;
    for_each_line(source_.content, Syntax::python, [&](Line line) {
      if (open_brackets <= 0) take_statement(line);
      for (const Token& token : line) {
        open_brackets += token.is("( [ {") ? 1 : token.is(") ] }") ? -1 : 0;
      }
    });
    return std::move(found_);
  }

 private:
  using Kind = Declaration::Kind;

  /// A class or a function whose body is being read.
  struct Block {
    size_t indent;
    std::string name;
    bool is_class;
  };

  void take_statement(Line line) {
    const std::string_view before = std::string_view(source_.content).substr(0, line[0].offset);
    line_ += static_cast<size_t>(std::ranges::count(before.substr(counted_), '\n'));
    counted_ = before.size();
    const size_t indent = before.size() - (before.rfind('\n') + 1);
    while (!blocks_.empty() && blocks_.back().indent >= indent) blocks_.pop_back();
    if (line[0].is("async")) line = line.subspan(1);
    if (line.size() < 2 || !line[0].is("class def")) return take_targets(line);
    add_here(line[0].is("class") ? Kind::type : Kind::function, line[1]);
    blocks_.push_back({indent, std::string(line[1].text), line[0].is("class")});
    // The body may follow on the same line.
    if (const auto colon = std::ranges::find(line, ":", &Token::text); colon != line.end()) {
      take_attributes({colon, line.end()});
    }
  }

  /// Takes "a = 1", "a, b = 1, 2" and "a: int".
  void take_targets(Line line) {
    take_attributes(line);
    if (line.empty() || line[0].is("else try except finally")) return;
    size_t last = 0;
    while (last + 2 < line.size() && line[last + 1].is(",")) last += 2;
    if (last + 1 >= line.size() || !line[last + 1].is("= :")) return;
    for (size_t at = 0; at <= last; at += 2) add_here(Kind::variable, line[at]);
  }

  void take_attributes(Line line) {
    const auto owner = std::find_if(blocks_.rbegin(), blocks_.rend(),
                                    [](const Block& block) { return block.is_class; });
    const auto last_sign =
        std::find_if(line.rbegin(), line.rend(), [](const Token& token) { return token.is("="); });
    const auto targets = static_cast<size_t>(line.rend() - last_sign);
    for (size_t at = 3; owner != blocks_.rend() && at < targets; ++at) {
      if (line[at - 3].is("self") && line[at - 2].is(".") && line[at].is("= : ,")) {
        add(Kind::variable, line[at - 1], owner->name);
      }
    }
  }

  /// What a function defines is its own affair.
  void add_here(Kind kind, const Token& name) {
    if (!std::ranges::all_of(blocks_, &Block::is_class)) return;
    add(kind, name, blocks_.empty() ? "" : blocks_.back().name);
  }

  void add(Kind kind, const Token& name, const std::string& owner) {
    if (name.kind != Token::Kind::word) return;
    found_.push_back({.kind = kind,
                      .name = std::string(name.text),
                      .scope = owner,
                      .file = source_.name,
                      .line = line_,
                      .is_member = !owner.empty(),
                      .defined_in = source_.name});
  }

  const File& source_;
  std::vector<Block> blocks_;
  std::vector<Declaration> found_;
  /// The number of the line that has the offset `counted_`.
  size_t line_ = 1;
  size_t counted_ = 0;
};

}  // namespace

std::vector<Declaration> python_declarations(const File& source) {
  return PythonReader({source.name, source.content.substr(0, most_bytes_of_declarations)}).read();
}

}  // namespace judge::language
