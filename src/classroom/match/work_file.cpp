#include "classroom/match/work_file.hpp"

#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace judge::classroom {
namespace {

constexpr Bytes largest_studied_file = mib(1);

std::vector<std::string> identifiers_in(std::string_view line) {
  std::string spaced(line);
  for (char& c : spaced) {
    if (!is_ascii_letter(c) && !is_digit(c) && c != '_' && (c & 0x80) == 0) c = ' ';
  }
  return split_words(spaced);
}

/// Takes the comments out of C or Java, and moves the strings to `quoted` unless they are included.
std::string bare_code(const std::string& text, std::set<std::string>& quoted) {
  std::string code;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.compare(at, 2, "//") == 0) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (text.compare(at, 2, "/*") == 0) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
      code += ' ';
    } else if (text[at] == '"' || text[at] == '\'') {
      size_t end = at + 1;
      while (end < text.size() && text[end] != text[at] && text[end] != '\n') {
        end += text[end] == '\\' ? 2U : 1U;
      }
      const std::string inside = text.substr(at + 1, end - at - 1);
      quoted.insert(inside);
      if (trim(code).ends_with("include")) code += '"' + inside + '"';
      at = end < text.size() && text[end] == '\n' ? end - 1 : end;
    } else {
      code += text[at];
    }
  }
  return code;
}

bool defines_main(std::string_view code) {
  for (size_t at = 0; (at = code.find("main", at)) != std::string_view::npos; at += 4) {
    const bool starts_word = at == 0 || is_space(code[at - 1]);
    if (starts_word && trim(code.substr(at + 4, 40)).starts_with('(')) return true;
  }
  return false;
}

std::string type_declared(const std::vector<std::string>& words) {
  constexpr std::string_view keywords[] = {"class", "interface", "enum", "record"};
  const auto keyword = std::ranges::find_first_of(words, keywords);
  return words.end() - keyword > 1 ? keyword[1] : "";
}

std::string function_defined(const std::string& line) {
  const size_t bracket = line.find('(');
  if (bracket == std::string::npos || is_space(line[0]) || line[0] == '#' ||
      trim(line).ends_with(';'))
    return {};
  const std::vector<std::string> before = identifiers_in(line.substr(0, bracket));
  return before.size() > 1 ? before.back() : "";
}

std::string stem_of_name(const std::string& name) { return fs::path(name).stem(); }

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
  return is_header ||
         (language != nullptr && (language->java_classes || contains(language->extensions, ".c") ||
                                  contains(language->extensions, ".cpp")));
}

void WorkFile::study() {
  if (!is_code() || item->kind != Item::Kind::file || item->content->size > largest_studied_file)
    return;
  std::string text;
  try {
    text = decode_text(item->content->read()).text;
  } catch (const Error&) {
    // It fails again when it is judged, and is reported then.
    return;
  }
  const std::string code = bare_code(text, quoted);
  has_main = needs_main() ? defines_main(code) : text.find("__main__") != std::string::npos;
  for (const std::string& line : split_lines(needs_main() ? code : text)) {
    const std::vector<std::string> found = identifiers_in(line);
    if (found.empty()) continue;
    words.insert(found.begin(), found.end());
    const bool imports =
        contains(found, "import") || contains(found, "require") || found[0] == "mod";
    if (imports && !trim(line).starts_with('#')) imported.insert(found.begin(), found.end());
    if (found[0] == "include") {
      const std::vector<std::string> parts = split(line, '"');
      if (parts.size() > 2) included.insert(parts[1].substr(parts[1].rfind('/') + 1));
    }
    const bool is_java = language != nullptr && language->java_classes;
    if (const std::string made = is_java ? type_declared(found) : function_defined(line);
        !made.empty())
      defined.insert(made);
  }
  const std::string stem = to_lower(stem_of_name(original));
  is_test =
      imported.contains("junit") || included.contains("gtest.h") ||
      (!needs_main() && (stem.starts_with("test") || stem.ends_with("_test")) &&
       (words.contains("assert") || imported.contains("unittest") || imported.contains("pytest")));
}

bool WorkFile::includes(const std::string& file_name) const {
  return contains(included, file_name) || std::ranges::any_of(included, [&](const auto& each) {
           return to_lower(each) == to_lower(file_name);
         });
}

bool WorkFile::uses(const WorkFile& other) const {
  if (includes(other.name) || includes(other.original)) return true;
  if (other.language == nullptr) return !other.is_header && quoted.contains(other.name);
  const std::string stem = stem_of_name(other.original);
  if (!needs_main() || !other.needs_main()) {
    const bool is_package = stem == "__init__" && !other.folder.empty() &&
                            imported.contains(fs::path(other.folder).parent_path().filename());
    return language == other.language && (imported.contains(stem) || is_package);
  }
  const bool is_java = language != nullptr && language->java_classes;
  const auto is_wanted = [&](const std::string& word) {
    return words.contains(word) && !defined.contains(word);
  };
  if (is_java || other.language->java_classes) {
    if (language != other.language) return false;
    // list.add() says nothing of add.java, whose class Main would clash with ours.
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
      if (other->original == start.original || contains(used, other) || !used[next]->uses(*other))
        continue;
      // Of two folders that hold a file of this name, the nearer one is meant.
      const bool has_nearer = std::ranges::any_of(pool, [&](const WorkFile* rival) {
        const std::string& here = used[next]->folder;
        return rival->original == other->original && other->name != "__init__.py" &&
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
      return other->original != file->original && !other->is_test && other->uses(*file);
    };
    if (file->has_main || (!file->needs_main() && !file->name.starts_with("__init__.") &&
                           std::ranges::none_of(pool, uses_it))) {
      entries.push_back(file);
    }
  }
  return entries;
}

}  // namespace judge::classroom
