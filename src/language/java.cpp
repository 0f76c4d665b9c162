#include "language/java.hpp"

#include "base/strings.hpp"
#include "language/scanner.hpp"

namespace judge::language {
namespace {

/// Reads a class file, as chapter 4 of the JVM specification lays it out. Past its end, all is
/// zero.
class ClassFile {
 public:
  explicit ClassFile(std::string_view bytes) : rest_(bytes) {}

  bool has_main() {
    skip(8);
    read_constants();
    skip(6);
    skip(2 * number(2));     // Interfaces.
    members_include_main();  // Fields.
    return members_include_main();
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

  bool members_include_main() {
    constexpr size_t static_flag = 0x8;
    bool found = false;
    for (size_t members = number(2); members > 0; --members) {
      const size_t flags = number(2);
      const std::string_view name = text_constant();
      const std::string_view type = text_constant();
      found = found ||
              ((flags & static_flag) != 0 && name == "main" && type == "([Ljava/lang/String;)V");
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

std::vector<std::string> java_main_classes(const std::vector<File>& compiled) {
  constexpr std::string_view extension = ".class";
  std::vector<std::string> classes;
  for (const File& file : compiled) {
    if (!file.name.ends_with(extension) || !ClassFile(file.content).has_main()) continue;
    const std::string path = file.name.substr(0, file.name.size() - extension.size());
    classes.push_back(replace_all(path, "/", "."));
  }
  return classes;
}

}  // namespace judge::language
