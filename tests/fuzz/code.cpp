// The bytes are a source, of a student or of a teacher's tests, and also a Java class file.

#include <algorithm>

#include "base/strings.hpp"
#include "engine/submission/own_main.hpp"
#include "engine/unit/namesakes.hpp"
#include "engine/unit/test_source.hpp"
#include "language/java.hpp"
#include "language/loops.hpp"
#include "language/python.hpp"
#include "language/scanner.hpp"
#include "language/unset_locals.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {
namespace {

void check_declarations(const std::vector<language::Declaration>& found, size_t lines) {
  for (const language::Declaration& each : found) {
    require(each.line >= 1 && each.line <= lines, "a declaration is on a line of its source");
  }
}

void check_loops(std::string_view source, language::Syntax syntax) {
  size_t start = 1;
  for (const language::Loop& loop : language::loops_in(source, syntax)) {
    require(start <= loop.first_line && loop.first_line <= loop.last_line &&
                loop.last_line <= lines_in(source),
            "loops lie within their source, in order");
    start = loop.first_line;
  }
}

void check_java(const std::string& source) {
  const std::string stem = language::java_file_stem(source, "Main");
  require(!stem.empty() && !contains(stem, '/'), "a Java source gets a plain name");
  for (const char* package : {"", "course.week1"}) {
    require(lines_in(language::with_java_package(source, package)) == lines_in(source),
            "a change of package moves no line");
  }
  require(
      language::java_main_classes({{"Main.class", source}}, language::JavaMains::all).size() < 2,
      "a class is listed once");
}

void check_test_source(const File& file) {
  language::Framework framework{.single_header = "catch.hpp",
                                .calls_main = file.content.size() % 2 == 0};
  framework.marks = {"catch"};
  const std::string_view mark = language::marked_line(file, framework.marks);
  require(contains(file.content, mark), "a marked line is in the source");
  const package::UnitTests tests{
      .framework = framework, .common = {{"util/help.h"}}, .expected_files = {"stack.h"}};
  require(lines_in(engine::adapted(file, tests).content) == lines_in(file.content),
          "adapting a test moves no line");
  require(engine::unoptimised(file).content.size() >= file.content.size(),
          "turning the optimiser off removes nothing");
  require(engine::with_its_includes(file, {file, {"stack.h"}}).size() <= 2,
          "a file is included once");
  const package::UnitSide twins{.files = {file, {"b.cpp", file.content}},
                                .tests = {file.name, "b.cpp"}};
  engine::conflicting_definitions(twins);
}

std::vector<std::string> token_texts(const File& file) {
  std::vector<std::string> texts;
  const language::Syntax syntax = language::syntax_of(file.name);
  size_t end = 0;
  while (const std::optional<language::Token> token =
             language::next_token(file.content, end, syntax)) {
    texts.emplace_back(token->text);
    end = token->end();
  }
  return texts;
}

/// Hands in the file alone, so that its main function is renamed and the file is not left out.
void check_own_main(const File& file, const File& driver, const Language& language) {
  engine::Sources sources{.language = &language, .files = {file}, .main = file.name};
  if (engine::compiles(language, file.name)) sources.compiled = {file.name};
  engine::set_aside_own_mains(sources, {driver}, driver, "sum");
  require(sources.files.size() == 1, "a student's only file is kept");
  const File& edited = sources.files.front();
  require(sources.notes.empty() == (edited.name == file.name && edited.content == file.content),
          "there is a note exactly if something was changed");
  require(lines_in(edited.content) == lines_in(file.content), "renaming main moves no line");

  // Line ends and comments are tokens too, so this also shows that each token stays on its line.
  const std::vector<std::string> after = token_texts(edited);
  auto next = after.begin();
  for (const std::string& token : token_texts(file)) {
    next = std::find_if(next, after.end(), [&](const std::string& each) {
      return each == token || (token == "main" && each == "own_main_1") ||
             (token == "Main" && each == "OwnMain");
    });
    require(next != after.end(), "every token is kept or renamed, in order");
    ++next;
  }
}

void check_own_mains(const std::string& source) {
  static const std::vector<Language> languages =
      language::load_languages(Yaml::parse("", "judge.yaml"));
  static const File in_cpp{"driver.cpp", "int main() {}"};
  static const File in_java{"Main.java", "class Main { public static void main(String[] a) {} }"};
  for (const char* name : {"a.cpp", "a.h", "Main.java"}) {
    const File& driver = name == in_java.name ? in_java : in_cpp;
    check_own_main({name, source}, driver, *language::language_of_file(languages, driver.name));
  }
}

}  // namespace

void code(std::string_view bytes) {
  const std::string source(bytes);
  for (const char* name : {"a.cpp", "A.java"}) {
    check_declarations(language::declarations_in({{name, source}}), lines_in(source));
  }
  check_declarations(language::python_declarations({"a.py", source}), lines_in(source));
  for (const char* name : {"a.cpp", "A.java", "a.py"})
    check_loops(source, language::syntax_of(name));
  language::may_use_unset_local(source);
  check_java(source);
  check_test_source({"a.cpp", source});
  check_own_mains(source);
}

}  // namespace judge::fuzz
