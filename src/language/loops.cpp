#include "language/loops.hpp"

#include <algorithm>
#include <set>

namespace judge::language {
namespace {

class LineNumbers {
 public:
  explicit LineNumbers(std::string_view source) {
    for (size_t at = 0; (at = source.find('\n', at)) != source.npos; ++at) ends_.push_back(at);
  }

  size_t at(size_t offset) const {
    return 1 + static_cast<size_t>(std::ranges::lower_bound(ends_, offset) - ends_.begin());
  }

 private:
  std::vector<size_t> ends_;
};

/// Finds Python's loops. Each ends before the first later statement that is indented no further.
std::vector<Loop> indented_loops(std::string_view source) {
  struct Open {
    size_t loop;
    size_t indent;
  };
  const LineNumbers numbers(source);
  std::vector<Loop> loops;
  std::vector<Open> open;
  size_t brackets = 0;
  size_t indent = 0;
  size_t statement_line = 0;
  size_t last_line = 0;
  const auto close_from = [&](size_t column) {
    for (; !open.empty() && open.back().indent >= column; open.pop_back()) {
      loops[open.back().loop].last_line = last_line;
    }
  };
  for_each_line(source, Syntax::python, [&](Line line) {
    if (brackets == 0) {
      indent = line[0].offset - (source.rfind('\n', line[0].offset) + 1);
      statement_line = numbers.at(line[0].offset);
      close_from(indent);
    }
    for (const Token& token : line) {
      if (token.is("( [ {")) ++brackets;
      if (token.is(") ] }") && brackets > 0) --brackets;
      if (token.is("for while") && (loops.empty() || loops.back().first_line != statement_line)) {
        open.push_back({loops.size(), indent});
        loops.push_back({statement_line});
      }
    }
    last_line = numbers.at(line.back().end() - 1);
  });
  close_from(0);
  return loops;
}

/// Finds the loops of C, C++ and Java. It works from the last token to the first, so that the end
/// of each inner statement is known when it is needed. That avoids recursion, which deep nesting
/// could overflow.
std::vector<Loop> braced_loops(std::string_view source, Syntax syntax) {
  std::vector<Token> tokens;
  std::set<std::string_view> heads{"for", "while"};
  const auto is_head = [&](const Token& token) { return heads.contains(token.text); };
  for_each_line(source, syntax, [&](Line line) {
    if (!line[0].is("#")) {
      tokens.insert(tokens.end(), line.begin(), line.end());
    } else if (line.size() > 3 && line[1].is("define") && std::ranges::any_of(line, is_head) &&
               line.back().is(")") &&
               !std::ranges::any_of(line, [](auto& t) { return t.is("do"); })) {
      heads.insert(line[2].text);
    }
  });

  // For each token, the index after the group that it opens, and after the statement that it
  // starts.
  const size_t count = tokens.size();
  std::vector<size_t> after_group(count + 2, count);
  std::vector<size_t> after_statement(count + 2, count);
  std::vector<size_t> closers;
  std::set<size_t> tails_of_do;
  std::vector<size_t> starts;
  const auto is_at = [&](size_t at, std::string_view word) {
    return at < count && tokens[at].is(word);
  };
  for (size_t at = count; at-- > 0;) {
    const Token& token = tokens[at];
    after_group[at] = at + 1;
    if (token.is(") ] }")) closers.push_back(at);
    if (token.is("( [ {") && !closers.empty()) {
      after_group[at] = closers.back() + 1;
      closers.pop_back();
    }
    const size_t body = is_at(at + 1, "(") ? after_group[at + 1] : at + 1;
    size_t& end = after_statement[at];
    if (token.is("{ ; }")) {
      end = after_group[at];
    } else if (token.is("do")) {
      tails_of_do.insert(after_statement[at + 1]);
      end = after_statement[after_statement[at + 1]];
    } else if (is_head(token) || token.is("if switch try catch")) {
      end = after_statement[body];
      if (token.is("if") ? is_at(end, "else") : token.is("try catch") && is_at(end, "finally")) {
        end = after_statement[end + 1];
      } else if (token.is("try catch") && is_at(end, "catch")) {
        end = after_statement[end];
      }
    } else {
      end = after_statement[after_group[at]];
    }
    if (token.is("do") || is_head(token)) starts.push_back(at);
  }

  const LineNumbers numbers(source);
  std::vector<Loop> loops;
  std::ranges::reverse(starts);
  for (const size_t start : starts) {
    if (tails_of_do.contains(start)) continue;
    loops.push_back(
        {numbers.at(tokens[start].offset), numbers.at(tokens[after_statement[start] - 1].offset)});
  }
  return loops;
}

}  // namespace

std::vector<Loop> loops_in(std::string_view source, Syntax syntax) {
  return syntax == Syntax::python ? indented_loops(source) : braced_loops(source, syntax);
}

}  // namespace judge::language
