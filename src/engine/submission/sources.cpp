#include "engine/submission/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/submission/entry_point.hpp"
#include "engine/submission/file_kind.hpp"
#include "language/java.hpp"
#include "language/outline.hpp"

namespace judge::engine {
namespace {

std::string extension_of(const std::string& name) { return fs::path(name).extension(); }

bool is_below(const std::string& name, std::string_view folder_names) {
  const std::vector<std::string> wanted = split_words(folder_names);
  return std::ranges::any_of(split(to_lower(folder_of(name)), '/'),
                             [&](const std::string& part) { return contains(wanted, part); });
}

/// A project's tests, scripts and generated pages are often in another language than it is.
bool is_beside_the_program(const std::string& name) {
  return is_in_test_folder(name) || is_below(name, "doc docs javadoc html scripts tools");
}

/// Python decodes such a file by itself, as its first or second line says (PEP 263).
bool names_its_encoding(const File& file) {
  static const std::regex line(R"(^([ \t]*(#.*)?\r?\n)?[ \t]*#.*coding[:=][ \t]*(?!utf)[-\w])",
                               std::regex::icase);
  return extension_of(file.name) == ".py" && std::regex_search(file.content.substr(0, 400), line);
}

bool holds_header_code(const File& file) {
  return language::is_header_file(file.name) &&
         content_of(file.name, file.content) == Content::text;
}

class Preparer {
 public:
  /// `usual` is null for a whole program.
  Preparer(const Submission& submission, const std::vector<Language>& languages,
           const std::string& problem_id, const std::string& encoding, const Language* usual)
      : submission_(submission),
        languages_(languages),
        problem_id_(problem_id),
        encoding_(encoding),
        usual_(usual) {}

  Sources prepare() {
    sources_.notes = submission_.notes;
    sources_.refusal = submission_.refusal;
    if (sources_.refusal.empty()) choose_language();
    if (sources_.refusal.empty() && sources_.language->id != language::binary_language)
      take_source_files();
    return std::move(sources_);
  }

 private:
  void refuse(const File& file, const std::string& reason) {
    sources_.refusal = fmt::format("{} {}", printable_line(file.name), reason);
  }

  void refuse_non_source(const File& file) {
    refuse(file,
           fmt::format("is {}, not source code", describe_non_source(file.name, file.content)));
  }

  void choose_language() {
    if (!submission_.language.empty()) {
      sources_.language = language::find_language(languages_, submission_.language);
      if (sources_.language != nullptr) return;
      throw Error(
          fmt::format("the language '{}' is not known", printable_line(submission_.language)),
          "Add it under 'languages' in judge.yaml.");
    }
    std::vector<const Language*> used;
    std::vector<const Language*> named;
    std::vector<const Language*> central;
    for (const File& file : submission_.files) {
      const Language* language = language::language_of_file(languages_, file.name);
      if (language == nullptr || is_elf(file.content)) continue;
      if (!contains(used, language)) used.push_back(language);
      if (!is_beside_the_program(file.name) && !contains(central, language)) {
        central.push_back(language);
      }
      if (is_named_as_main(file.name, problem_id_) && !contains(named, language)) {
        named.push_back(language);
      }
    }
    if (is_usual_library(used)) {
      sources_.language = usual_;
      return;
    }
    if (used.empty()) return take_binary();
    for (const Language* language : used) {
      const auto is_its_own = [&](const File& file) {
        return language::language_of_file(languages_, file.name) == nullptr ||
               compiles(*language, file.name);
      };
      if (std::ranges::all_of(submission_.files, is_its_own)) {
        sources_.language = language;
        return;
      }
    }
    std::vector<std::string> names = transformed(used, &Language::name);
    const std::string mixed = "the folder holds sources in " + join(names, " and ");
    if (named.size() != 1) named = central;
    if (named.size() != 1) {
      sources_.refusal = mixed + ". Hand in one program, or name its file main";
      return;
    }
    sources_.language = named.front();
    sources_.notes.push_back(fmt::format("Judged as {}, although {}.", named.front()->name, mixed));
  }

  /// Whether a library should be taken to be in the usual language. Headers do not show their
  /// language, and a script beside the sources must not decide it.
  bool is_usual_library(const std::vector<const Language*>& used) const {
    if (usual_ == nullptr) return false;
    if (std::ranges::any_of(used, has_headers)) return contains(used, usual_);
    const auto is_header = [](const File& file) { return language::is_header_file(file.name); };
    return contains(used, usual_) ||
           (has_headers(usual_) && std::ranges::any_of(submission_.files, is_header));
  }

  void take_binary() {
    std::vector<const File*> programs;
    for (const File& file : submission_.files) {
      if (is_elf(file.content)) programs.push_back(&file);
    }
    if (programs.size() > 1) {
      std::erase_if(programs,
                    [](const File* file) { return !why_elf_cannot_run(file->content).empty(); });
    }
    if (programs.size() != 1) return refuse_non_program();
    const File& program = *programs.front();
    sources_.language = language::find_language(languages_, language::binary_language);
    if (const std::string reason = why_elf_cannot_run(program.content); !reason.empty()) {
      return refuse(program, reason);
    }
    sources_.main = "main";
    sources_.files = {{sources_.main, program.content}};
  }

  void refuse_non_program() {
    if (submission_.files.empty()) {
      sources_.refusal = "the submission is an empty folder";
      return;
    }
    const File& first = submission_.files.front();
    if (content_of(first.name, first.content) != Content::text) {
      refuse_non_source(first);
    } else {
      refuse(
          first,
          "is in no known language, to go by its extension. A source needs one such as .c or .py");
      sources_.has_unknown_extension = true;
    }
    if (submission_.files.size() > 1) {
      sources_.refusal = "the folder holds no source file: " + sources_.refusal;
    }
  }

  void take_source_files() {
    const Language& language = *sources_.language;
    for (const File& file : submission_.files) {
      const bool is_compiled = compiles(language, file.name);
      const Content content = content_of(file.name, file.content);
      const bool is_source = language::is_header_file(file.name) ||
                             language::language_of_file(languages_, file.name) != nullptr;
      if (!is_source && (content != Content::known_format || is_used(file))) {
        sources_.data.push_back(file);
      }
      // Stale binaries and pictures would only make equal programs look different.
      if (content != Content::text && content != Content::empty) continue;
      sources_.files.push_back(is_compiled || language::is_header_file(file.name) ? repaired(file)
                                                                                  : file);
      if (is_compiled && content == Content::text)
        sources_.compiled.push_back(sources_.files.back().name);
    }
    if (usual_ != nullptr && settle_library()) return offer_data_beside_main();
    if (!sources_.compiled.empty()) {
      choose_entry_point(sources_, submission_.entry_point, problem_id_);
      return offer_data_beside_main();
    }
    for (const File& file : submission_.files) {
      if (compiles(language, file.name)) return refuse_non_source(file);
    }
    if (usual_ != nullptr && submission_.files.size() == 1 &&
        language::is_header_file(submission_.files.front().name)) {
      return refuse_non_source(submission_.files.front());
    }
    sources_.refusal = fmt::format("there is no {} source file", language.name);
  }

  /// Returns whether there is any code.
  bool settle_library() {
    if (!sources_.compiled.empty()) sources_.main = sources_.compiled.front();
    for (const File& file : sources_.files) {
      if (!has_headers(sources_.language) || !holds_header_code(file)) continue;
      if (sources_.main.empty()) sources_.main = file.name;
      // The header of a template often ends by including the source that defines its members.
      const language::Outline outline = language::outline_of(file.content, language::Syntax::c);
      std::erase_if(sources_.compiled, [&](const std::string& name) {
        return outline.includes.contains(fs::path(name).filename());
      });
    }
    return !sources_.main.empty();
  }

  /// Whether a file that is not a source is needed: it is a Java library, or a source names it.
  bool is_used(const File& file) const {
    if (is_elf(file.content)) return false;
    if (file.name.ends_with(".jar")) {
      return sources_.language->java_classes && is_below(file.name, "lib libs");
    }
    const std::string name = fs::path(file.name).filename();
    return std::ranges::any_of(submission_.files, [&](const File& source) {
      return compiles(*sources_.language, source.name) &&
             (contains(source.content, name + '"') || contains(source.content, name + '\''));
    });
  }

  /// Offers the data files by their paths from the main file's folder too, since the author may
  /// have run the program from there and not from the top of the project.
  void offer_data_beside_main() {
    const std::string folder = folder_of(sources_.main);
    std::vector<File> moved;
    for (const File& file : sources_.data) {
      if (folder.empty() || !file.name.starts_with(folder) || !is_used(file)) continue;
      moved.push_back({file.name.substr(folder.size()), file.content});
    }
    add_where_free(sources_.data, moved);
  }

  File repaired(const File& file) {
    Decoded decoded =
        names_its_encoding(file) ? decode_data(file.content) : decode_text(file.content, encoding_);
    // Every compiler accepts Windows line endings, so they need no note.
    std::erase(decoded.repairs, TextRepair{TextRepair::Kind::windows_line_ends});
    if (!decoded.repairs.empty()) {
      sources_.notes.push_back(fmt::format(
          "{} was saved with {}, and was compiled as plain UTF-8.{}", printable_line(file.name),
          describe_repairs(decoded.repairs),
          decoded.is_guess ? " That is a guess, which 'encoding' in judge.yaml settles." : ""));
    }
    if (decoded.is_guess) {
      sources_.doubts.push_back(
          {.cause = "A program was rejected after its encoding was guessed",
           .reason =
               fmt::format("was rejected, and {} was taken to be saved with {}",
                           printable_line(file.name), describe_repairs({decoded.repairs.back()})),
           .remedy = "State the encoding in judge.yaml, such as 'encoding: GBK'."});
    }
    const std::string name = name_for_compiler(file.name, decoded.text);
    if (name == file.name) return {name, std::move(decoded.text)};
    sources_.handed_in_as[name] = file.name;
    sources_.notes.push_back(
        fmt::format("{} was compiled as {}.", printable_line(file.name), printable_line(name)));
    return {name, std::move(decoded.text)};
  }

  std::string name_for_compiler(const std::string& name, const std::string& text) const {
    const Language& language = *sources_.language;
    fs::path wanted = name;
    if (!contains(language.extensions, extension_of(name)) && !language::is_header_file(name)) {
      wanted.replace_extension(to_lower(extension_of(name)));
    }
    if (language.java_classes && wanted.extension() == ".java") {
      wanted.replace_filename(language::java_file_stem(text, wanted.stem()) + ".java");
    }
    const auto has_name = [&](const File& file) { return names_clash(file.name, wanted.native()); };
    const bool is_taken = std::ranges::any_of(submission_.files, has_name) ||
                          std::ranges::any_of(sources_.files, has_name);
    return is_taken ? name : wanted.string();
  }

  const Submission& submission_;
  const std::vector<Language>& languages_;
  const std::string& problem_id_;
  const std::string& encoding_;
  const Language* usual_;
  Sources sources_;
};

}  // namespace

bool compiles(const Language& language, const std::string& name) {
  const std::string extension = extension_of(name);
  return contains(language.extensions, extension) || contains(language.also_compiles, extension) ||
         contains(language.extensions, to_lower(extension));
}

bool holds_code(const Sources& sources, const File& file) {
  return compiles(*sources.language, file.name) || language::is_header_file(file.name);
}

bool has_headers(const Language* language) {
  return compiles(*language, "a.c") || compiles(*language, "a.cpp");
}

bool has_declarations(const Language& language) {
  return has_headers(&language) || language.java_classes;
}

bool runs_from_source(const Language& language) {
  return join(language.run, " ").find("{main}") != std::string::npos;
}

bool names_clash(std::string_view first, std::string_view second) {
  if (first.size() > second.size()) std::swap(first, second);
  return second.starts_with(first) && (first == second || second[first.size()] == '/');
}

void add_where_free(std::vector<File>& files, const std::vector<File>& more) {
  for (const File& file : more) {
    const auto clashes = [&](const File& old) { return names_clash(old.name, file.name); };
    if (std::ranges::none_of(files, clashes)) files.push_back(file);
  }
}

void put_over(std::vector<File>& files, const File& file) {
  std::erase_if(files, [&](const File& old) { return names_clash(old.name, file.name); });
  files.push_back(file);
}

void rename_source(Sources& sources, std::string old, const std::string& name) {
  std::ranges::find(sources.files, old, &File::name)->name = name;
  std::ranges::replace(sources.compiled, old, name);
  if (sources.main == old) sources.main = name;
  const auto earlier = sources.handed_in_as.extract(old);
  sources.handed_in_as[name] = earlier ? earlier.mapped() : std::move(old);
}

bool is_in_test_folder(const std::string& name) { return is_below(name, "test tests __tests__"); }

Sources prepare_sources(const Submission& submission, const std::vector<Language>& languages,
                        const std::string& problem_id, const std::string& encoding) {
  return Preparer(submission, languages, problem_id, encoding, nullptr).prepare();
}

Sources prepare_library(const Submission& submission, const std::vector<Language>& languages,
                        const Language& usual, const std::string& encoding) {
  const Language* listed = language::find_language(languages, usual.id);
  return Preparer(submission, languages, "", encoding, listed != nullptr ? listed : &usual)
      .prepare();
}

std::string known_extensions_remedy(const std::vector<Language>& languages) {
  std::vector<std::string> extensions;
  for (const Language& language : languages) {
    if (!language.extensions.empty()) extensions.push_back(language.extensions.front());
  }
  return fmt::format("Use one of {}, or add the language to judge.yaml.", join(extensions, " "));
}

}  // namespace judge::engine
