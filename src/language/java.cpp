#include "language/java.hpp"

#include <algorithm>
#include <charconv>

#include "base/strings.hpp"
#include "language/scanner.hpp"

namespace judge::language {
namespace {

/// The reserved words that a student might name a file after.
constexpr std::string_view java_reserved_words =
    "break case char class continue default do double enum final float for if int interface long "
    "new record return short static switch try var while";

/// In rising order of preference.
enum class MainForm { none, too_new, shortened, classic };

/// Reads a class file, as chapter 4 of the JVM specification lays it out. Reading past the end
/// gives zeros, so a damaged file does no harm.
class ClassFile {
 public:
  explicit ClassFile(std::string_view bytes) : rest_(bytes) {}

  MainForm main_form() {
    constexpr size_t version_of_java_0 = 44;
    constexpr size_t abstract_flag = 0x400;
    skip(6);
    const bool is_new = number(2) >= version_of_java_0 + java_with_short_mains;
    read_constants();
    const bool is_abstract = (number(2) & abstract_flag) != 0;
    skip(4);
    skip(2 * number(2));           // Interfaces.
    main_in_members(is_abstract);  // Fields.
    const MainForm form = main_in_members(is_abstract);
    return form == MainForm::shortened && !is_new ? MainForm::too_new : form;
  }

 private:
  std::string_view skip(size_t size) {
    const std::string_view skipped = rest_.substr(0, size);
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  size_t number(size_t size) {
    size_t value = 0;
    for (const char byte : skip(size)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  std::string_view text_constant() {
    const size_t index = number(2);
    return index < texts_.size() ? texts_[index] : std::string_view();
  }

  void read_constants() {
    constexpr size_t text_tag = 1;
    constexpr size_t size_by_tag[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4,
                                      4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    texts_.resize(number(2));
    for (size_t index = 1; index < texts_.size(); ++index) {
      const size_t tag = number(1);
      if (tag == text_tag) texts_[index] = skip(number(2));
      // An eight-byte constant takes two places.
      if (tag < std::size(size_by_tag) && skip(size_by_tag[tag]).size() == 8) ++index;
    }
  }

  MainForm main_in_members(bool is_abstract) {
    constexpr size_t private_flag = 0x2;
    constexpr size_t static_flag = 0x8;
    MainForm found = MainForm::none;
    for (size_t members = number(2); members > 0; --members) {
      const size_t flags = number(2);
      const std::string_view name = text_constant();
      const std::string_view type = text_constant();
      const bool is_static = (flags & static_flag) != 0;
      const bool takes_words = type == "([Ljava/lang/String;)V";
      if (name == "main" && is_static && takes_words) {
        found = MainForm::classic;
      } else if (name == "main" && (takes_words || type == "()V") && (flags & private_flag) == 0 &&
                 (is_static || !is_abstract)) {
        found = std::max(found, MainForm::shortened);
      }
      for (size_t attributes = number(2); attributes > 0; --attributes) {
        skip(2);
        skip(number(4));
      }
    }
    return found;
  }

  std::string_view rest_;
  std::vector<std::string_view> texts_;
};

}  // namespace

std::string public_java_type(std::string_view source) {
  int depth = 0;
  bool is_public = false;
  bool name_follows = false;
  for (size_t at = 0; const std::optional<Token> token = next_token(source, at, Syntax::java);) {
    at = token->end();
    if (token->is("{")) ++depth;
    if (token->is("}")) --depth;
    if (depth != 0 || token->kind != Token::Kind::word) continue;
    if (name_follows) return std::string(token->text);
    is_public = is_public || token->is("public");
    name_follows = is_public && token->is("class interface enum record");
  }
  return {};
}

bool is_compact_java(std::string_view source) {
  int depth = 0;
  bool follows_void = false;
  for (size_t at = 0; const std::optional<Token> token = next_token(source, at, Syntax::java);) {
    at = token->end();
    if (token->is("{")) ++depth;
    // After one brace too many, the source is simply broken.
    if (token->is("}") && --depth < 0) return false;
    if (token->kind != Token::Kind::word) continue;
    if (depth == 0 && follows_void && token->is("main")) return true;
    follows_void = token->is("void");
  }
  return false;
}

std::string java_file_stem(std::string_view source, const std::string& stem) {
  constexpr size_t longest_name = 200;
  if (!is_compact_java(source)) {
    const std::string type = public_java_type(source);
    return type.empty() || type.size() >= longest_name ? stem : type;
  }
  // The file's name becomes that of an implicit class. It would hide any other class of that name,
  // and the source may not refer to it.
  const auto is_in_name = [](char c) { return is_ascii_letter(c) || is_digit(c) || c == '_'; };
  bool is_usable = !stem.empty() && !is_digit(stem[0]) && std::ranges::all_of(stem, is_in_name) &&
                   !contains(split_words(java_reserved_words), stem);
  for (size_t at = 0; const std::optional<Token> token = next_token(source, at, Syntax::java);) {
    at = token->end();
    if (token->text == stem && stem != to_lower(stem)) is_usable = false;
  }
  return is_usable ? stem : "Main";
}

std::string java_package(std::string_view source) {
  std::string name;
  bool has_begun = false;
  for (size_t at = 0; const std::optional<Token> token = next_token(source, at, Syntax::java);) {
    at = token->end();
    if (token->kind == Token::Kind::comment || token->kind == Token::Kind::line_end) continue;
    if (token->is(has_begun ? ";" : "import class {")) break;
    if (has_begun) name += token->text;
    has_begun = has_begun || token->is("package");
  }
  return name;
}

std::string with_java_package(std::string source, const std::string& name) {
  const std::string line = name.empty() ? "" : "package " + name + ";";
  if (java_package(source).empty()) return line + source;
  size_t start = 0;
  while (true) {
    const Token token = next_token(source, start, Syntax::java).value();
    start = token.is("package") ? token.offset : token.end();
    if (token.is("package")) break;
  }
  const size_t end = std::min(source.find_first_of(";\n", start), source.size() - 1);
  return source.replace(start, end - start + (source[end] == ';' ? 1 : 0), line);
}

std::vector<std::string> java_main_classes(const std::vector<File>& compiled, JavaMains wanted) {
  constexpr std::string_view extension = ".class";
  const MainForm least = wanted == JavaMains::all ? MainForm::too_new : MainForm::shortened;
  std::vector<std::string> classic;
  std::vector<std::string> others;
  for (const File& file : compiled) {
    if (!file.name.ends_with(extension)) continue;
    const MainForm form = ClassFile(file.content).main_form();
    if (form < least) continue;
    const std::string path = file.name.substr(0, file.name.size() - extension.size());
    (form == MainForm::classic ? classic : others).push_back(replace_all(path, "/", "."));
  }
  append(classic, others);
  return classic;
}

int java_release(const fs::path& tool) {
  constexpr std::string_view label = "JAVA_VERSION=\"";
  std::error_code missing;
  const fs::path file = fs::canonical(tool, missing).parent_path().parent_path() / "release";
  const std::string text = missing || !file_exists(file) ? "" : read_file(file);
  const size_t at = text.find(label);
  if (at == std::string::npos) return 0;
  // Java 8 calls itself 1.8.
  const std::string number = text.substr(at + label.size());
  int release = 0;
  std::from_chars(number.data() + (number.starts_with("1.") ? 2 : 0), number.data() + number.size(),
                  release);
  return release;
}

}  // namespace judge::language
