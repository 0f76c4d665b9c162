#include "language/outline.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace judge::language {
namespace {

bool holds_one_of(Line line, std::initializer_list<std::string_view> marks) {
  const std::string_view text = text_of(line);
  return std::ranges::any_of(marks, [&](auto mark) { return text.find(mark) != text.npos; });
}

bool line_defines_main(Line line, Syntax syntax) {
  if (syntax == Syntax::pascal) return line[0].is("program Program PROGRAM");
  for (size_t at = 0; at < line.size(); ++at) {
    if (!line[at].is("main")) continue;
    const bool has_type = at > 0 && line[at - 1].kind == Token::Kind::word &&
                          !line[at - 1].is("def function fun return");
    // The bracket may stand on the next line.
    if (at + 1 == line.size()) return has_type && line[at - 1].is("int void");
    if ((at == 0 || has_type) && line[at + 1].is("(")) return true;
  }
  return false;
}

void add_imports(Line line, std::set<std::string>& imports) {
  for (const Token& token : line) {
    if (token.kind == Token::Kind::word) imports.emplace(token.text);
    if (token.kind != Token::Kind::string) continue;
    for (std::string& part : split(replace_all(token.content(), ".", "/"), '/')) {
      if (!part.empty()) imports.insert(std::move(part));
    }
  }
}

/// Python's "import a.b as c, d" and "from a import b", and Rust's "mod a;".
void add_named_modules(Line line, std::set<std::string>& modules) {
  bool name_follows = false;
  bool lists_members = false;
  bool lists_modules = false;
  for (const Token& token : line) {
    if (token.is("from mod")) {
      name_follows = true;
    } else if (token.is("import")) {
      // In "from . import a", no name has followed.
      name_follows = lists_modules = name_follows || !lists_members;
    } else if (token.is(";")) {
      name_follows = lists_members = lists_modules = false;
    } else if (token.is(",")) {
      name_follows = lists_modules;
    } else if (token.kind == Token::Kind::word && std::exchange(name_follows, false)) {
      modules.emplace(token.text);
      lists_members = !lists_modules;
    }
  }
}

void add_modules(Line line, Syntax syntax, std::set<std::string>& modules) {
  if (syntax == Syntax::pascal) return add_imports(line, modules);
  if (syntax != Syntax::javascript) return add_named_modules(line, modules);
  for (const Token& token : line) {
    if (token.kind != Token::Kind::string) continue;
    modules.insert(std::filesystem::path(token.content()).stem());
  }
}

/// Whether an import continues on the next line, which then has no keyword of its own.
bool import_goes_on(Line line, Syntax syntax) {
  const auto is_end = [&](const Token& token) {
    return token.is(";") || token.kind == Token::Kind::string;
  };
  return (syntax == Syntax::pascal || syntax == Syntax::javascript) &&
         std::ranges::none_of(line, is_end);
}

}  // namespace

Outline outline_of(std::string_view source, Syntax syntax) {
  Outline outline;
  const auto is_import = [&](const Token& token) {
    if (syntax == Syntax::pascal) return token.is("uses Uses USES");
    return token.is(syntax == Syntax::rust ? "mod" : "import require");
  };
  bool is_in_import = false;
  for_each_line(source, syntax, [&](Line line) {
    const bool is_directive = line.size() > 1 && line[0].is("#") && syntax == Syntax::c;
    const bool includes = line[is_directive ? 1 : 0].is("include");
    const bool imports = is_in_import || (!is_directive && std::ranges::any_of(line, is_import));
    is_in_import = imports && import_goes_on(line, syntax);
    const auto name = std::ranges::find(line, Token::Kind::string, &Token::kind);
    if (includes && name != line.end()) {
      outline.includes.insert(std::filesystem::path(name->content()).filename());
    }
    if (imports) add_imports(line, outline.imports);
    if (imports) add_modules(line, syntax, outline.modules);
    if (includes || imports) {
      outline.is_unit_test |= holds_one_of(line, {"org.junit", "gtest/", "catch2/", "\"catch.hpp",
                                                  "doctest.h", "unittest", "pytest"});
    }
    outline.defines_main |= line_defines_main(line, syntax);
    outline.reads_input |= holds_one_of(line, {"input(", "stdin", "open(0", "Sync(0"});
  });
  return outline;
}

Outline outline_of(const File& source) {
  return outline_of(source.content, syntax_of(source.name));
}

}  // namespace judge::language
