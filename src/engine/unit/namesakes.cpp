#include "engine/unit/namesakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/submission/sources.hpp"
#include "language/declarations.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

using language::Declaration;
using package::UnitCase;

bool has_files_of_one_name(const std::vector<UnitCase>& cases) {
  std::map<fs::path, std::string> by_name;
  return std::ranges::any_of(cases, [&](const UnitCase& each) {
    return by_name.emplace(fs::path(each.file).filename(), each.file).first->second != each.file;
  });
}

/// Whether the linker knows it by its name. A member goes with its class, and what looks like a
/// function without a type is a macro such as TEST.
bool is_shared_with_other_files(const Declaration& declared) {
  using Kind = Declaration::Kind;
  if (declared.is_member || declared.is_static || declared.defined_in.empty()) return false;
  return declared.kind == Kind::type ||
         (!declared.type.empty() && declared.name != "main" &&
          (declared.kind == Kind::function || declared.kind == Kind::variable));
}

/// The tokens from the start of this line to the end of the definition that begins on it.
std::vector<std::string_view> definition_at(std::string_view source, size_t line) {
  size_t offset = 0;
  for (; line > 1; --line) offset = source.find('\n', offset) + 1;
  std::vector<std::string_view> words;
  int depth = 0;
  while (const auto token = language::next_token(source, offset, language::Syntax::c)) {
    offset = token->end();
    using Kind = language::Token::Kind;
    if (token->kind != Kind::comment && token->kind != Kind::line_end) words.push_back(token->text);
    depth += token->is("{") ? 1 : token->is("}") ? -1 : 0;
    if (depth <= 0 && token->is("} ;")) break;
  }
  return words;
}

}  // namespace

std::vector<UnitCase> with_distinct_names(std::vector<UnitCase> cases) {
  std::set<std::string> ids;
  std::erase_if(cases, [&](const UnitCase& each) { return !ids.insert(each.id).second; });
  const bool tells_folders = has_files_of_one_name(cases);
  const auto short_name = [&](const UnitCase& each) {
    return (tells_folders ? folder_of(each.file) : "").append(trim(each.name));
  };
  std::map<std::string, std::set<std::string>> files_by_name;
  for (const UnitCase& each : cases) files_by_name[short_name(each)].insert(each.file);
  std::set<std::string> names;
  std::map<std::string, int> copies;
  for (UnitCase& each : cases) {
    const std::string plain =
        printable_line(files_by_name[short_name(each)].size() == 1
                           ? short_name(each)
                           : fmt::format("{}::{}", each.file, trim(each.name)),
                       150);
    each.name = plain;
    each.group = printable_line(each.group, 150);
    while (!names.insert(each.name).second) {
      each.name = fmt::format("{} ({})", plain, ++copies[plain] + 1);
    }
  }
  return cases;
}

std::vector<std::string> conflicting_definitions(const package::UnitSide& side) {
  struct Definition {
    std::string file;
    std::vector<std::string_view> words;
  };
  std::map<std::tuple<std::string, std::string, std::vector<std::string>>, Definition> first;
  std::vector<std::string> conflicts;
  for (const File& file : side.files) {
    if (!contains(side.tests, file.name) || language::syntax_of(file.name) != language::Syntax::c) {
      continue;
    }
    for (const Declaration& each : language::declarations_in({file})) {
      if (!is_shared_with_other_files(each)) continue;
      const Definition own{file.name, definition_at(file.content, each.line)};
      // Each file has its own constants. Without a body, a type is only another name for one.
      const bool is_linked =
          each.kind == Declaration::Kind::variable
              ? !contains(own.words, "const") && !contains(own.words, "constexpr")
              : contains(own.words, "{");
      if (!is_linked) continue;
      const Definition& other =
          first.try_emplace({each.scope, each.name, each.parameters}, own).first->second;
      if (other.file == own.file || other.words == own.words) continue;
      conflicts.push_back(printable_line(
          fmt::format("{0}/{1} and {0}/{2} define '{3}' differently, and only one is used for both",
                      side.name, other.file, own.file, each.name)));
    }
  }
  return conflicts;
}

}  // namespace judge::engine
