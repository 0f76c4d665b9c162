#include "language/framework.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/scanner.hpp"
#include "language/settings.hpp"

namespace judge::embedded {
std::string_view frameworks();
std::vector<File> adapters();
}  // namespace judge::embedded

namespace judge::language {
namespace {

constexpr const char* built_in_frameworks = "built-in frameworks";
/// std::regex needs stack in proportion to the text.
constexpr size_t longest_marked_line = 300;

std::vector<std::string> read_patterns(const Yaml& value) {
  std::vector<std::string> patterns = value.texts();
  // The built-in ones are tested, and compiling them would slow the start of every command.
  if (value.where().file == built_in_frameworks) return patterns;
  for (const std::string& pattern : patterns) {
    try {
      std::regex().assign(pattern);
    } catch (const std::regex_error&) {
      value.fail(fmt::format("'{}' is no regular expression", printable_line(pattern)),
                 "Put a backslash before each bracket that stands for itself.");
    }
  }
  return patterns;
}

/// The names of built-in files, or a map from names to texts.
std::vector<File> read_adapter(const Yaml& value) {
  if (value.is_map()) return read_support_files(value);
  static const std::vector<File> built_in = embedded::adapters();
  return transformed(value.texts(), [&](const std::string& name) {
    const auto found = std::ranges::find(built_in, name, &File::name);
    if (found == built_in.end()) {
      value.fail(fmt::format("there is no adapter named '{}'", printable_line(name)),
                 suggest(name, transformed(built_in, &File::name)));
    }
    return *found;
  });
}

void take_library(SettingsReader& reader, TestLibrary& library) {
  reader.take("name", library.name, &Yaml::text);
  reader.take("package", library.package, &Yaml::text);
  reader.take("marks", library.marks, read_patterns);
  reader.take("probe", library.probe, &Yaml::text);
  reader.take("prefix", library.prefix, &Yaml::text);
  reader.take("libraries", library.libraries, read_words);
  reader.take("jars", library.jars, read_words);
  reader.take("environment", library.environment, read_environment);
  reader.take("chatter", library.chatter, &Yaml::texts);
  reader.take("may_fork", library.may_fork, &Yaml::boolean);
}

std::vector<TestLibrary> read_extras(const Yaml& value) {
  return transformed(value.items(), [](const Yaml& settings) {
    TestLibrary library;
    SettingsReader reader(settings);
    take_library(reader, library);
    reader.refuse_others();
    if (library.name.empty()) library.name = library.package;
    return library;
  });
}

void apply_framework(const Yaml& settings, Framework& framework) {
  SettingsReader reader(settings);
  take_library(reader, framework);
  reader.take("language", framework.language, &Yaml::text);
  reader.take("adapter", framework.adapter, read_adapter);
  reader.take("shortcut", framework.shortcut, &Yaml::text);
  reader.take("single_header", framework.single_header, &Yaml::text);
  reader.take("calls_main", framework.calls_main, &Yaml::boolean);
  reader.take("enabling_files", framework.enabling_files, read_support_files);
  reader.take("reserved", framework.reserved, &Yaml::texts);
  reader.take("tampering", framework.tampering, read_patterns);
  reader.take("startup_time", framework.startup_time, &Yaml::duration);
  reader.take("startup_memory", framework.startup_memory, &Yaml::bytes);
  reader.take("extras", framework.extras, read_extras);
  reader.refuse_others();
}

/// A new framework goes first, so that its marks win over those of a built-in one.
void apply_frameworks(const Yaml& all, bool is_built_in, std::vector<Framework>& frameworks) {
  for (const auto& [key, settings] : all.entries()) {
    auto framework = std::ranges::find(frameworks, key.text(), &Framework::id);
    const std::vector<std::string> ids = transformed(frameworks, &Framework::id);
    if (framework == frameworks.end()) {
      framework = frameworks.emplace(is_built_in ? frameworks.end() : frameworks.begin());
      framework->id = framework->name = key.text();
    }
    apply_framework(settings, *framework);
    if (framework->language.empty() || framework->marks.empty() || framework->adapter.empty()) {
      key.fail(fmt::format("'{}' is not a whole framework", printable_line(key.text())),
               suggest(key.text(), ids) + " A new one needs 'language', 'marks' and 'adapter'.");
    }
  }
}

}  // namespace

std::vector<Framework> load_frameworks(const Yaml& overrides) {
  std::vector<Framework> frameworks;
  apply_frameworks(Yaml::parse(std::string(embedded::frameworks()), built_in_frameworks), true,
                   frameworks);
  apply_frameworks(overrides, false, frameworks);
  return frameworks;
}

std::string_view marked_line(const File& source, const std::vector<std::string>& marks) {
  std::string_view found;
  if (marks.empty()) return found;
  const std::regex any(join(marks, "|"));
  for_each_line(source.content, syntax_of(source.name), [&](Line line) {
    const std::string_view text = text_of(line).substr(0, longest_marked_line);
    if (found.empty() && std::regex_search(text.begin(), text.end(), any)) found = text;
  });
  return found;
}

Framework with_extras(Framework framework, const std::vector<File>& sources) {
  for (const TestLibrary& extra : std::exchange(framework.extras, {})) {
    const auto uses_it = [&](const File& file) { return !marked_line(file, extra.marks).empty(); };
    if (std::ranges::none_of(sources, uses_it)) continue;
    framework.extras.push_back(extra);
    if (!extra.package.empty()) {
      framework.name += " with " + extra.name;
      framework.package += " " + extra.package;
    }
    framework.prefix += extra.prefix;
    framework.shortcut.clear();
    // The linker wants a library before those that it uses.
    framework.libraries.insert(framework.libraries.begin(), extra.libraries.begin(),
                               extra.libraries.end());
    append(framework.jars, extra.jars);
    append(framework.environment, extra.environment);
    append(framework.chatter, extra.chatter);
    framework.may_fork |= extra.may_fork;
  }
  return framework;
}

}  // namespace judge::language
