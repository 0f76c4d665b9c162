// The bytes are a date, a quantity, a source to scan and to mutate, a statement, and hints.yaml.

#include <algorithm>
#include <fstream>
#include <functional>

#include "authoring/mutate/mutants/mutations.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "base/units.hpp"
#include "course/calendar.hpp"
#include "export/statement/markup.hpp"
#include "language/outline.hpp"
#include "package/group_hints.hpp"
#include "package/problem.hpp"
#include "package/tree.hpp"
#include "report/html/highlight.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void check_date(std::string_view text) {
  static const course::Zone utc;
  course::Instant instant;
  if (!succeeds([&] { instant = course::parse_time(text, utc, course::TimeUse::deadline); }))
    return;
  // An offset can carry it out of the years that are read.
  succeeds([&] {
    require(course::parse_time(utc.show(instant), utc, course::TimeUse::hand_in) == instant,
            "a time is shown as it is read");
  });
}

void check_quantity(std::string_view text) {
  if (const std::optional<Duration> duration = parse_duration(text)) {
    require(duration->count() >= 0, "no duration is negative");
  }
  if (const std::optional<Bytes> size = parse_bytes(text)) {
    require(!parse_number(text), "a size has a unit");
    require(is_short_line(to_string(*size)), "a size can be shown");
  }
}

void check_tokens(std::string_view source, language::Syntax syntax) {
  size_t end = 0;
  const auto is_blank = [](char c) { return is_space(c) || c == '\\'; };
  while (const std::optional<language::Token> token = language::next_token(source, end, syntax)) {
    require(token->offset >= end && !token->text.empty() &&
                source.substr(token->offset, token->text.size()) == token->text,
            "tokens are parts of the source, in order");
    require(std::ranges::all_of(source.substr(end, token->offset - end), is_blank),
            "only blanks lie between tokens");
    end = token->offset + token->text.size();
  }
  require(std::ranges::all_of(source.substr(end), is_blank), "the whole source is scanned");
  for (const std::string& line : report::highlighted_lines(source, "a.c")) {
    require(std::ranges::count(line, '<') == std::ranges::count(line, '"') && !contains(line, '\n'),
            "a coloured line has only whole elements of ours");
  }
  for (const std::string& name : language::outline_of(source, syntax).includes) {
    require(source.find(name) != std::string::npos, "an included name is in the source");
  }
}

void check_mutations(std::string_view source, authoring::mutants::Syntax syntax) {
  for (const authoring::mutants::Mutation& mutation :
       authoring::mutants::mutations_of(source, syntax)) {
    const std::string changed = authoring::mutants::mutated(source, mutation);
    require(changed != source, "a mutation changes the source");
    require(std::ranges::count(changed, '\n') == std::ranges::count(source, '\n'),
            "a mutation moves no line");
  }
}

void check_statement(std::string_view text) {
  const exporting::Statement statement{.text = std::string(text), .images = {{"a.png", "png"}}};
  std::vector<std::string> notes;
  for (const auto to_html : {exporting::markdown_to_html, exporting::latex_to_html}) {
    succeeds([&] {
      require(to_html(statement, notes).find("<script") == std::string::npos,
              "a statement puts no script on its page");
    });
  }
  succeeds([&] { exporting::markdown_to_latex(statement, notes); });
}

void check_hints(std::string_view text) {
  static const TempFolder folder;
  std::ofstream(folder.path() / "hints.yaml", std::ios::binary) << text;
  package::PackageTree tree(folder.path());
  Problem problem;
  problem.tests = {{"sample/1", "sample"}, {"secret/1", "secret"}, {"secret/big/1", "secret/big"}};
  if (!succeeds([&] { problem.group_hints = package::load_group_hints(tree); })) return;
  size_t empty_groups = 0;
  for (const package::GroupHint& group : problem.group_hints) {
    for (const std::string& shown : {group.name, group.title, group.hint}) {
      require(shown == printable_line(shown), "a student sees only printable lines");
    }
    require(!group.tests.empty(), "a group has a pattern");
    const std::vector<size_t> tests = package::tests_of(group, problem);
    require(std::ranges::adjacent_find(tests, std::greater_equal()) == tests.end() &&
                (tests.empty() || tests.back() < problem.tests.size()),
            "a group has tests of the problem, each once and in order");
    if (tests.empty()) ++empty_groups;
  }
  package::warn_of_stray_hints(problem);
  require(empty_groups == 0 || !problem.warnings.empty(), "a group without tests gets a warning");
}

}  // namespace

void texts(std::string_view bytes) {
  check_date(bytes);
  check_quantity(bytes);
  for (const char* name : {"a.c", "a.java", "a.py", "a.rs", "a.go", "a.js", "a.pas"}) {
    check_tokens(bytes, language::syntax_of(name));
  }
  check_mutations(bytes, authoring::mutants::Syntax::c);
  check_mutations(bytes, authoring::mutants::Syntax::java);
  check_mutations(bytes, authoring::mutants::Syntax::python);
  check_statement(bytes);
  check_hints(bytes);
}

}  // namespace judge::fuzz
