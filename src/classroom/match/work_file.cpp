#include "classroom/match/work_file.hpp"

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "language/outline.hpp"

namespace judge::classroom {
namespace {

constexpr Bytes largest_studied_file = mib(1);

using language::Token;

/// The name of the function that this line defines, or nothing. Such a line starts in the first
/// column, has a type and a name before a bracket, and does not end in a semicolon.
std::string_view function_defined(language::Line line, std::string_view text) {
  const bool is_indented = line[0].offset > 0 && text[line[0].offset - 1] != '\n';
  if (is_indented || line[0].is("#") || line.back().is(";")) return {};
  std::vector<std::string_view> before;
  for (const Token& token : line) {
    if (token.is("(")) return before.size() > 1 ? before.back() : "";
    if (token.kind == Token::Kind::word) before.push_back(token.text);
  }
  return {};
}

/// Whether the language's tools find the file by themselves, though no source names it.
bool is_project_file(language::Syntax syntax, const std::string& name) {
  using language::Syntax;
  if (syntax == Syntax::java) {
    return name.ends_with(".jar") || name.ends_with(".properties") || name == "module-info.java";
  }
  return (syntax == Syntax::go && name == "go.mod") ||
         (syntax == Syntax::rust && name == "Cargo.toml") ||
         (syntax == Syntax::javascript && name == "package.json");
}

/// Whether the language makes the other file a part of the program without its being named.
bool is_implied(language::Syntax syntax, const WorkFile& file, const WorkFile& other) {
  using language::Syntax;
  const std::string folder = fs::path(other.folder).parent_path().filename();
  if (syntax == Syntax::go) return !other.defined.contains("main");
  if (syntax == Syntax::rust) return other.name == "lib.rs";
  if (syntax == Syntax::javascript) {
    return other.name == "index.js" && other.folder != file.folder &&
           file.imported.contains(folder);
  }
  const std::string unit = to_lower(fs::path(other.original).stem().native());
  return syntax == Syntax::pascal && std::ranges::count(file.imported, unit, to_lower) > 0;
}

/// Such a file stands for its folder, so two of one name are not copies of each other.
bool stands_for_folder(const WorkFile& file) {
  return file.name == "__init__.py" || file.name == "index.js" || file.name == "mod.rs";
}

bool are_namesakes(const WorkFile& file, const WorkFile& other) {
  return file.original == other.original && (&file == &other || !stands_for_folder(file));
}

size_t shared_length(const std::string& left, const std::string& right) {
  return static_cast<size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

}  // namespace

WorkFile::WorkFile(const Item& found, const FileNames& names)
    : item(&found),
      folder(found.path.substr(0, found.path.rfind('/') + 1)),
      name(found.name()),
      original(names.original(name)),
      language(names.language(name)),
      is_header(names.is_header(name)) {}

bool WorkFile::needs_main() const {
  return is_header || is_java() ||
         (language != nullptr &&
          (contains(language->extensions, ".c") || contains(language->extensions, ".cpp")));
}

void WorkFile::study(const std::string& encoding) {
  if (!is_code() || item->kind != Item::Kind::file || item->content->size > largest_studied_file)
    return;
  std::string text;
  try {
    text = decode_text(item->content->read(), encoding).text;
  } catch (const Error&) {
    // It fails again when it is judged, and is reported then.
    return;
  }
  const language::Syntax syntax = language::syntax_of(original);
  language::Outline outline = language::outline_of(text, syntax);
  has_main = needs_main() ? outline.defines_main : contains(text, "__main__");
  included = std::move(outline.includes);
  imported = std::move(outline.imports);
  language::for_each_line(text, syntax, [&](language::Line line) {
    bool is_type_name = false;
    for (const Token& token : line) {
      if (token.kind == Token::Kind::string)
        quoted.emplace(token.content().substr(token.content().rfind('/') + 1));
      if (token.kind == Token::Kind::word) words.emplace(token.text);
      if (token.kind == Token::Kind::word && is_type_name) defined.emplace(token.text);
      is_type_name = is_java() && token.is("class interface enum record");
    }
    const std::string_view function = is_java() ? "" : function_defined(line, text);
    if (!function.empty()) defined.emplace(function);
  });
  const std::string stem = to_lower(fs::path(original).stem().native());
  is_test =
      imported.contains("junit") || included.contains("gtest.h") ||
      (!needs_main() && (stem.starts_with("test") || stem.ends_with("_test")) &&
       (words.contains("assert") || imported.contains("unittest") || imported.contains("pytest")));
}

bool WorkFile::uses(const WorkFile& other) const {
  const auto includes = [&](const std::string& file_name) {
    return std::ranges::count(included, to_lower(file_name), to_lower) > 0;
  };
  if (includes(other.name) || includes(other.original)) return true;
  if (language != nullptr && is_project_file(language::syntax_of(name), other.name)) return true;
  if (other.language == nullptr) return !other.is_header && quoted.contains(other.name);
  const std::string stem = fs::path(other.original).stem();
  if (language == other.language && is_implied(language::syntax_of(name), *this, other))
    return true;
  if (!needs_main() || !other.needs_main()) {
    const bool is_package = stem == "__init__" && !other.folder.empty() &&
                            imported.contains(fs::path(other.folder).parent_path().filename());
    return language == other.language && (imported.contains(stem) || is_package);
  }
  const auto is_wanted = [&](const std::string& word) {
    return words.contains(word) && !defined.contains(word);
  };
  if (is_java() || other.is_java()) {
    if (language != other.language) return false;
    // A file with a main method counts only if the class that it is named after is used. Otherwise
    // list.add() could pull in add.java, whose class Main would clash with this file's.
    return other.has_main ? other.defined.contains(stem) && is_wanted(stem)
                          : std::ranges::any_of(other.defined, is_wanted);
  }
  return !other.has_main && (includes(stem + ".h") || includes(stem + ".hpp") ||
                             std::ranges::any_of(other.defined, is_wanted));
}

size_t depth_of(std::string_view path) {
  return static_cast<size_t>(std::ranges::count(path, '/'));
}

std::string shown_folder(const WorkFile& file, size_t depth) {
  std::string shown = file.item->shown;
  for (size_t left = depth_of(file.item->path) + 1; left > depth; --left) {
    const size_t slash = shown.rfind('/');
    if (slash == std::string::npos) return file.item->shown;
    shown.resize(slash);
  }
  return shown;
}

WorkFiles files_used_by(const WorkFile& start, const WorkFiles& pool) {
  WorkFiles used = {&start};
  for (size_t next = 0; next < used.size(); ++next) {
    for (const WorkFile* other : pool) {
      if (are_namesakes(*other, start) || contains(used, other) || !used[next]->uses(*other))
        continue;
      // Of two folders that hold a file of this name, the nearer one is meant.
      const bool has_nearer = std::ranges::any_of(pool, [&](const WorkFile* rival) {
        const std::string& here = used[next]->folder;
        return rival->original == other->original && !stands_for_folder(*other) &&
               std::pair(shared_length(here, rival->folder), other->folder.size()) >
                   std::pair(shared_length(here, other->folder), rival->folder.size());
      });
      if (!has_nearer) used.push_back(other);
    }
  }
  return used;
}

WorkFiles entry_points(const WorkFiles& pool) {
  WorkFiles entries;
  for (const WorkFile* file : pool) {
    if (file->language == nullptr || file->is_test) continue;
    const auto uses_it = [&](const WorkFile* other) {
      return !are_namesakes(*other, *file) && !other->is_test && other->uses(*file);
    };
    if (file->has_main || (!file->needs_main() && !file->name.starts_with("__init__.") &&
                           std::ranges::none_of(pool, uses_it))) {
      entries.push_back(file);
    }
  }
  return entries;
}

}  // namespace judge::classroom
