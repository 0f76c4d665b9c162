#include "engine/submission/own_main.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/declarations.hpp"
#include "language/outline.hpp"

namespace judge::engine {
namespace {

using language::Declaration;
using language::Token;

/// Without comments and the lines of the preprocessor.
std::vector<Token> code_tokens(const File& file) {
  std::vector<Token> tokens;
  language::for_each_line(file.content, language::syntax_of(file.name), [&](language::Line line) {
    if (!line[0].is("#")) append(tokens, line);
  });
  return tokens;
}

/// Renames main, and adds the `return 0` that only main may leave out. Every line keeps its number.
/// Returns false if the file has no definition of main.
bool rename_main_function(File& file, const std::string& name) {
  const std::vector<Token> tokens = code_tokens(file);
  const Token* head = nullptr;
  bool is_void = false;
  int depth = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (depth == 0 && token.is("main") && at + 1 < tokens.size() && tokens[at + 1].is("(")) {
      if (at > 0 && tokens[at - 1].is("::")) continue;
      head = &token;
      is_void = at > 0 && tokens[at - 1].is("void");
    }
    if (depth == 0 && token.is(";")) head = nullptr;
    if (token.is("{")) ++depth;
    if (!token.is("}") || --depth != 0 || head == nullptr) continue;
    // Several sources may include a header, so a definition there must be weak.
    const char* weak = language::is_header_file(file.name) ? "__attribute__((weak)) " : "";
    if (!is_void) file.content.insert(token.offset, " return 0; ");
    file.content.replace(head->offset, std::string_view("main").size(), weak + name);
    return true;
  }
  return false;
}

/// Whether the driver has `#define main`, by which it calls the submission's main function under
/// another name.
bool renames_main(const File& driver) {
  bool found = false;
  language::for_each_line(driver.content, language::Syntax::c, [&](language::Line line) {
    found = found || (line.size() > 2 && line[1].is("define") && line[2].is("main"));
  });
  return found;
}

class OwnMains {
 public:
  OwnMains(Sources& sources, const std::vector<File>& included, const std::string& problem_id)
      : sources_(sources), included_(included), problem_id_(problem_id) {}

  void leave_out_trials() {
    std::vector<std::string> left_out;
    for (const File& file : std::vector(sources_.files)) {
      if (!contains(sources_.compiled, file.name)) continue;
      const language::Outline outline = language::outline_of(file);
      if (!outline.defines_main && !outline.is_unit_test) continue;
      if (is_named_as_work(file) || holds_work(file)) continue;
      left_out.push_back(file.name);
      std::erase(sources_.compiled, file.name);
      std::erase_if(sources_.files, [&](const File& each) { return each.name == file.name; });
    }
    if (left_out.empty()) return;
    sources_.main = sources_.compiled.empty()
                        ? std::ranges::find_if(sources_.files, is_header)->name
                        : sources_.compiled.front();
    add_note(join(left_out, ", "), left_out.size() == 1 ? "was" : "were");
  }

  void rename_clashes(const File& driver) {
    size_t renamed = 0;
    for (File& file : sources_.files) {
      const bool is_c = is_header(file) || compiles(*sources_.language, file.name);
      if (!is_c || !language::outline_of(file).defines_main) continue;
      const bool has_drivers_name = file.name == driver.name && file.content != driver.content;
      if (sources_.language->java_classes) {
        if (!has_drivers_name) continue;
        rename_class(file);
      } else if (!rename_main_function(file, fmt::format("own_main_{}", ++renamed))) {
        continue;
      }
      add_note("The main function in " + file.name, "was");
      if (has_drivers_name) rename_file(file);
    }
  }

 private:
  static bool is_header(const File& file) { return language::is_header_file(file.name); }

  static std::string stem_of(const File& file) {
    return to_lower(fs::path(file.name).stem().native());
  }

  void add_note(const std::string& what, std::string_view was) {
    sources_.notes.push_back(
        fmt::format("{} {} set aside, since the problem's own code starts the program.",
                    printable_line(what, 200), was));
  }

  bool is_named_as_work(const File& file) const {
    const std::string stem = stem_of(file);
    const auto is_its_header = [&](const File& other) {
      return is_header(other) && stem_of(other) == stem;
    };
    return stem == to_lower(problem_id_) || stem == "solution" ||
           std::ranges::any_of(sources_.files, is_its_header) ||
           std::ranges::any_of(included_, is_its_header);
  }

  /// Whether the file is a part of the solution: it is all the code there is, or the other files
  /// need something that only it defines.
  bool holds_work(const File& file) {
    std::vector<File> rest = sources_.files;
    std::erase_if(rest, [&](const File& other) {
      return other.name == file.name ||
             !(is_header(other) || compiles(*sources_.language, other.name));
    });
    if (sources_.compiled.size() == 1 && std::ranges::none_of(rest, is_header)) return true;
    append(rest, included_);
    const std::set<std::string> used = words_in_code(rest);
    const std::vector<Declaration> known = language::declarations_in(rest);
    bool is_rival = false;
    for (const Declaration& own : language::declarations_in({file})) {
      if (own.name == "main" || own.defined_in.empty() || own.is_member || own.is_static) continue;
      bool is_known = false;
      for (const Declaration& other : known) {
        if (other.name != own.name) continue;
        if (other.defined_in.empty()) return true;
        is_known = true;
        is_rival =
            is_rival || (other.defined_in != file.name && drivers_words_.contains(own.name) &&
                         contains(sources_.compiled, other.defined_in));
      }
      if (!is_known && used.contains(own.name)) return true;
    }
    if (is_rival) {
      sources_.doubts.push_back(
          {.cause = unclear_program,
           .reason = fmt::format("{} was left out, but may be the one that was meant",
                                 printable_line(file.name)),
           .remedy = "Try the other file with judge run.",
           .override_keys = manual_score});
    }
    return false;
  }

  static void rename_class(File& file) {
    const std::string name = fs::path(file.name).stem();
    std::vector<size_t> places;
    for (const Token& token : code_tokens(file)) {
      if (token.text == name) places.push_back(token.offset + 3 * places.size());
    }
    for (const size_t place : places) file.content.insert(place, "Own");
  }

  void rename_file(const File& file) {
    rename_source(sources_, file.name,
                  folder_of(file.name) + "Own" + fs::path(file.name).filename().native());
  }

  Sources& sources_;
  const std::vector<File>& included_;
  const std::string& problem_id_;
  std::set<std::string> drivers_words_ = words_in_code(included_);
};

}  // namespace

void set_aside_own_mains(Sources& sources, const std::vector<File>& included, const File& driver,
                         const std::string& problem_id) {
  const language::Syntax syntax = language::syntax_of(driver.name);
  if (!language::outline_of(driver.content, syntax).defines_main || renames_main(driver)) return;
  OwnMains mains(sources, included, problem_id);
  mains.leave_out_trials();
  mains.rename_clashes(driver);
}

std::set<std::string> words_in_code(const std::vector<File>& files) {
  std::set<std::string> words;
  const auto add_words = [&](language::Line line) {
    for (const Token& token : line) {
      if (token.kind == Token::Kind::word) words.emplace(token.text);
      if (token.kind != Token::Kind::string) continue;
      // The name of a header, or of a class that is loaded by its name.
      for (std::string& part : split(replace_all(token.content(), ".", "/"), '/')) {
        words.insert(std::move(part));
      }
    }
  };
  for (const File& file : files) {
    language::for_each_line(file.content, language::syntax_of(file.name), add_words);
  }
  return words;
}

}  // namespace judge::engine
