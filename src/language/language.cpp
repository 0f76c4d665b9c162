#include "language/language.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/own_sanitizers.hpp"
#include "language/settings.hpp"

namespace judge::embedded {
std::string_view languages();
}  // namespace judge::embedded

namespace judge::language {
namespace {

std::vector<std::string> read_extensions(const Yaml& value) {
  std::vector<std::string> extensions = read_words(value);
  for (std::string& extension : extensions) {
    if (!extension.starts_with('.')) extension.insert(0, ".");
  }
  return extensions;
}

std::vector<Hint> read_hints(const Yaml& value) {
  std::vector<Hint> hints;
  for (const auto& [text, advice] : value.entries()) hints.push_back({text.text(), advice.text()});
  return hints;
}

std::vector<MessageHint> read_message_hints(const Yaml& value) {
  return transformed(value.items(), [](const Yaml& item) {
    item.allow_keys({"when", "with", "say"});
    return MessageHint{item.required("when").texts(), item["with"].texts(),
                       item.required("say").text()};
  });
}

/// Whether the second command starts the first one's tool, perhaps as in /opt/bin/g++-13.
bool has_same_tool(const Command& first, const Command& second) {
  if (first.empty() || second.empty()) return false;
  const std::string name = fs::path(second.front()).filename();
  return name == first.front() || name.starts_with(first.front() + "-");
}

double read_time_factor(const Yaml& value) {
  const double factor = value.number();
  if (factor <= 0 || factor > 1000) {
    value.fail("time_factor must be above 0 and at most 1000", "3 allows three times the limit.");
  }
  return factor;
}

Instruments read_instruments(const Yaml& value) {
  const std::vector<std::string> names{"none", "native", "python", "java"};
  const auto found = std::ranges::find(names, to_lower(value.text()));
  if (found == names.end()) {
    value.fail(fmt::format("there are no instruments named '{}'", printable_line(value.text())),
               suggest(value.text(), names));
  }
  return static_cast<Instruments>(found - names.begin());
}

void apply_settings(const Yaml& settings, Language& language) {
  SettingsReader reader(settings);
  reader.take("name", language.name, &Yaml::text);
  reader.take("extensions", language.extensions, read_extensions);
  reader.take("also_compiles", language.also_compiles, read_extensions);
  reader.take("package", language.package, &Yaml::text);
  const Command built_in_compile = language.compile;
  reader.take("compile", language.compile, read_words);
  // Another tool might refuse these flags, or take them for files.
  if (!has_same_tool(built_in_compile, language.compile)) language.warning_flags.clear();
  reader.take("warning_flags", language.warning_flags, read_words);
  reader.take("ignored_warnings", language.ignored_warnings, &Yaml::texts);
  reader.take("precompile", language.precompile, read_words);
  reader.take("search_flags", language.search_flags, read_words);
  reader.take("run", language.run, read_words);
  reader.take("locate", language.locate, read_words);
  reader.take("version", language.version, read_words);
  reader.take("folders", language.folders, read_words);
  reader.take("environment", language.environment, read_environment);
  reader.take("support_files", language.support_files, read_support_files);
  reader.take("time_factor", language.time_factor, read_time_factor);
  reader.take("runtime_memory", language.runtime_memory, &Yaml::bytes);
  reader.take("may_fork", language.may_fork, &Yaml::boolean);
  reader.take("warm_start", language.starts_warm, &Yaml::boolean);
  reader.take("java_classes", language.java_classes, &Yaml::boolean);
  reader.take("out_of_memory", language.out_of_memory, &Yaml::texts);
  reader.take("error_lines", language.error_lines, &Yaml::texts);
  reader.take("message_hints", language.message_hints, read_message_hints);
  reader.take("log_hints", language.log_hints, read_hints);
  reader.take("source_hints", language.source_hints, read_hints);
  reader.take("self_test", language.self_test, &Yaml::text);
  reader.take("instruments", language.instruments, read_instruments);
  reader.refuse_others();
}

std::vector<Language> built_in_languages() {
  std::vector<Language> languages;
  const Yaml file = Yaml::parse(std::string(embedded::languages()), "built-in languages");
  for (const auto& [id, settings] : file.entries()) {
    languages.push_back({.id = id.text(), .name = id.text()});
    apply_settings(settings, languages.back());
  }
  return languages;
}

}  // namespace

std::vector<Language> load_languages(const Yaml& overrides) {
  std::vector<Language> languages = built_in_languages();
  std::vector<std::string> ids = transformed(languages, &Language::id);

  for (const auto& [key, settings] : overrides.entries()) {
    const std::string& id = key.text();
    auto language = std::ranges::find(languages, id, &Language::id);
    if (language == languages.end()) {
      if (!settings["extensions"] || !settings["run"]) {
        key.fail(fmt::format("'{}' is not a built-in language", printable_line(id)),
                 suggest(id, ids) + " A new language needs 'extensions' and 'run'.");
      }
      language = languages.insert(languages.end(), {.id = id, .name = id});
    }
    // A warm start is safe only with the built-in command, environment and support files, which are
    // known to pause before any of a student's code runs.
    const bool may_start_warm = language->starts_warm && !settings["run"] &&
                                !settings["environment"] && !settings["support_files"];
    apply_settings(settings, *language);
    fit_sanitizers_to_sandbox(*language);
    language->starts_warm &= may_start_warm;
    if (language->run.empty()) settings["run"].fail("'run' is empty", "Give it a command.");
    // A language whose extensions judge.yaml states moves to the front, so that it wins them from
    // any built-in language.
    if (settings["extensions"]) std::rotate(languages.begin(), language, language + 1);
  }
  return languages;
}

const Language* find_language(const std::vector<Language>& languages, std::string_view id) {
  for (const Language& language : languages) {
    if (language.id == id) return &language;
  }
  return nullptr;
}

const Language* language_of_file(const std::vector<Language>& languages,
                                 const std::filesystem::path& file) {
  const std::string written = file.extension();
  for (const std::string& extension : {written, to_lower(written)}) {
    for (const Language& language : languages) {
      if (contains(language.extensions, extension)) return &language;
    }
  }
  return nullptr;
}

bool is_header_file(const std::filesystem::path& file) {
  return contains(split_words(".h .hh .hpp .hxx .inc .inl .ipp .tpp"),
                  to_lower(file.extension().native()));
}

}  // namespace judge::language
