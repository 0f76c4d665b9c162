#include "engine/unit/test_source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

using language::Line;
using language::Syntax;
using language::Token;

bool is_directive(Line line, std::string_view words) {
  return line.size() > 1 && line[0].is("#") && line[1].is(words);
}

/// The path on a line that includes, or nothing if a macro gives it.
std::string included_path(Line line) {
  if (line.size() < 3) return {};
  if (line[2].kind == Token::Kind::string) return std::string(line[2].content());
  const std::string_view text = language::text_of(line.subspan(2));
  return text.starts_with('<') ? std::string(text.substr(1, text.find('>') - 1)) : "";
}

struct Edit {
  size_t from;
  size_t to;
  std::string text;
};

/// Applies the edits, which must be in order. The line ends that they remove are put back, so that
/// every line keeps its number.
std::string edited(std::string_view source, const std::vector<Edit>& edits) {
  std::string text;
  size_t done = 0;
  for (const Edit& edit : edits) {
    if (edit.from < done) continue;
    const auto lines = std::ranges::count(source.substr(edit.from, edit.to - edit.from), '\n');
    text.append(source.substr(done, edit.from - done)).append(edit.text);
    text.append(static_cast<size_t>(lines), '\n');
    done = edit.to;
  }
  return text.append(source.substr(done));
}

/// The offset where the first body in braces after `offset` ends.
size_t end_of_body(std::string_view source, size_t offset) {
  int depth = 0;
  while (const auto token = language::next_token(source, offset, Syntax::c)) {
    offset = token->end();
    depth += token->is("{") ? 1 : 0;
    if ((token->is("}") && --depth == 0) || (token->is(";") && depth == 0)) break;
  }
  return offset;
}

}  // namespace

std::vector<std::string> includes_of(const File& file) {
  std::vector<std::string> names;
  language::for_each_line(file.content, Syntax::c, [&](Line line) {
    if (!is_directive(line, "include include_next")) return;
    const std::string path = included_path(line);
    names.push_back(path.empty() ? "*" : fs::path(path).filename().native());
  });
  return names;
}

std::vector<File> with_its_includes(const File& file, const std::vector<File>& pool) {
  std::vector<File> files{file};
  for (size_t next = 0; next < files.size(); ++next) {
    const std::vector<std::string> names = includes_of(files[next]);
    for (const File& other : pool) {
      const bool is_wanted =
          contains(names, fs::path(other.name).filename().native()) || contains(names, "*");
      if (is_wanted && std::ranges::find(files, other.name, &File::name) == files.end()) {
        files.push_back(other);
      }
    }
  }
  return files;
}

File adapted(File file, const package::UnitTests& tests) {
  const language::Framework& framework = tests.framework;
  std::vector<Edit> edits;
  language::for_each_line(file.content, Syntax::c, [&](Line line) {
    if (is_directive(line, "include") && line.size() > 2) {
      const std::string name = fs::path(included_path(line)).filename();
      const File alone{"line.cpp", std::string(language::text_of(line))};
      const auto is_common = [&](const File& given) {
        return fs::path(given.name).filename() == name;
      };
      if (!framework.single_header.empty() &&
          !language::marked_line(alone, framework.marks).empty()) {
        edits.push_back({line[0].offset, line.back().end(), ""});
      } else if (contains(tests.expected_files, name) ||
                 (line[2].kind == Token::Kind::string &&
                  std::ranges::count_if(tests.common, is_common) == 1)) {
        edits.push_back({line[2].offset, line.back().end(), fmt::format("\"{}\"", name)});
      }
      return;
    }
    for (size_t at = 1; at + 1 < line.size(); ++at) {
      if (!line[at - 1].is("int") || !line[at].is("main") || !line[at + 1].is("(")) continue;
      edits.push_back(
          framework.calls_main
              ? Edit{line[at].offset, line[at].end(), "judge_tests_main"}
              : Edit{line[at - 1].offset, end_of_body(file.content, line[at].end()), ""});
    }
  });
  file.content = edited(file.content, edits);
  return file;
}

File unoptimised(File source) {
  int depth = 0;
  bool follows_include = false;
  size_t place = 0;
  language::for_each_line(source.content, Syntax::c, [&](Line line) {
    follows_include |= is_directive(line, "include");
    depth += is_directive(line, "if ifdef ifndef") ? 1 : is_directive(line, "endif") ? -1 : 0;
    for (const Token& token : line[0].is("#") ? Line() : line) {
      depth += token.is("{ (") ? 1 : token.is("} )") ? -1 : 0;
    }
    if (follows_include && depth == 0) {
      // What follows on the line may be the start of a long comment.
      place = line.back().end();
      follows_include = false;
    }
  });
  if (follows_include) return source;
  const auto line = std::ranges::count(std::string_view(source.content).substr(0, place), '\n') + 1;
  source.content.insert(
      place,
      fmt::format("\n#ifndef __clang__\n#pragma GCC optimize(\"O0\")\n#endif\n#line {}\n", line));
  return source;
}

}  // namespace judge::engine
