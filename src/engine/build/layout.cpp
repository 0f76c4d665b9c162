#include "engine/build/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/compile.hpp"
#include "language/java.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

using language::Syntax;

/// The file of this name in the folder of `start`, or in the nearest one above it. Null if none.
const File* nearest_above(const Layout& layout, const std::string& start, const std::string& name) {
  for (std::string folder = folder_of(start);; folder = folder_of(folder)) {
    const auto found = std::ranges::find(layout.files, folder + name, &File::name);
    if (found != layout.files.end()) return &*found;
    if (folder.empty()) return nullptr;
  }
}

/// Folders with a lower rank are searched earlier.
auto search_rank(const std::string& folder) {
  const std::string name = to_lower(fs::path(folder).parent_path().filename().native());
  const bool is_for_headers = contains(split_words("include includes inc headers"), name);
  return std::pair(!is_for_headers, std::ranges::count(folder, '/'));
}

/// Adds search folders, so that a source finds a header or a Pascal unit however many of the
/// leading folders it leaves out of the path.
void add_search_folders(const Language& language, Layout& layout) {
  const bool names_all = contains(language.compile, "{sources}");
  std::set<std::string> found;
  std::map<std::string, const File*> by_name;
  for (const File& file : layout.files) {
    const bool is_named =
        names_all ? contains(layout.sources, file.name) : file.name == layout.main;
    const bool is_header = language::is_header_file(file.name);
    if (is_named || !(is_header || compiles(language, file.name))) continue;
    for (std::string folder = folder_of(file.name); !folder.empty(); folder = folder_of(folder)) {
      found.insert(folder);
    }
    const File* twin = by_name.emplace(fs::path(file.name).filename(), &file).first->second;
    if (!is_header || twin->content == file.content || !layout.doubts.empty()) continue;
    layout.doubts.push_back(
        {.cause = "Two headers have one name",
         .reason = fmt::format("was rejected, and {} may have been taken for {} or the reverse",
                               printable_line(twin->name), printable_line(file.name)),
         .remedy = "Remove the one that is not meant, and try it with judge run.",
         .override_keys = manual_score});
  }
  if (found.empty()) return;
  std::vector<std::string> folders(found.begin(), found.end());
  std::ranges::stable_sort(folders, {}, search_rank);
  folders.insert(folders.begin(), "");
  for (const std::string& flag : language.search_flags) {
    for (const std::string& folder : folders)
      layout.options.push_back((flag + "./").append(folder));
  }
}

/// The folders that Java would have on its class path: where each package begins, and those that
/// Maven, Gradle and the IDEs keep resources in.
std::set<std::string> java_roots(const Layout& layout) {
  std::set<std::string> roots{""};
  for (const File& file : layout.files) {
    std::string folder = folder_of(file.name);
    if (contains(layout.sources, file.name)) {
      const std::string package = language::java_package(file.content);
      const std::string tail = package.empty() ? "" : replace_all(package, ".", "/") + "/";
      if (folder.ends_with(tail)) roots.insert(folder.substr(0, folder.size() - tail.size()));
      continue;
    }
    for (; !folder.empty(); folder = folder_of(folder)) {
      const fs::path name = fs::path(folder).parent_path().filename();
      if ((name == "resources" || name == "res") && !is_in_test_folder(folder))
        roots.insert(folder);
    }
  }
  return roots;
}

void lay_out_java(const Sources& sources, Layout& layout) {
  // The program runs from the class path, where a module's `requires` can only get in the way.
  const auto declares_module = [](const std::string& name) {
    return fs::path(name).filename() == "module-info.java";
  };
  if (layout.sources.size() > 1) {
    std::erase_if(layout.sources, declares_module);
    std::erase_if(layout.files, [&](const File& file) { return declares_module(file.name); });
  }
  const std::set<std::string> roots = java_roots(layout);
  std::vector<File> jars;
  std::vector<File> resources;
  for (const File& file : sources.data) {
    if (file.name.ends_with(".jar")) {
      jars.push_back({fmt::format(".jars/{}.jar", jars.size()), file.content});
      continue;
    }
    // A resource is offered by its path below the innermost root and by its full path. The roots in
    // between are left out, so that no file is copied many times.
    const auto root = std::find_if(roots.rbegin(), roots.rend(),
                                   [&](const auto& each) { return file.name.starts_with(each); });
    resources.push_back({file.name.substr(root->size()), file.content});
    if (!root->empty()) resources.push_back(file);
  }
  add_where_free(layout.files, jars);
  add_where_free(layout.resources, jars);
  add_where_free(layout.resources, resources);
}

/// The word after `module` in a go.mod, if it can be the path of a folder.
std::string go_module_name(const std::string& text) {
  constexpr size_t longest_name = 200;
  for (const std::string& line : split_lines(text)) {
    const std::vector<std::string> words = split_words(replace_all(line, "\"", " "));
    if (words.size() < 2 || words[0] != "module") continue;
    const auto is_odd = [](const std::string& part) {
      return part.empty() || part.starts_with('.') || printable_line(part) != part;
    };
    const bool is_path =
        words[1].size() <= longest_name && std::ranges::none_of(split(words[1], '/'), is_odd);
    return is_path ? words[1] : "";
  }
  return {};
}

/// Moves a Go module to go/src below $HOME, where Go looks for packages when modules are off. Its
/// go.mod is then not read, so it does not matter which release of Go that file asks for.
void lay_out_go(Layout& layout) {
  const size_t elsewhere = std::erase_if(layout.sources, [&](const std::string& name) {
    return folder_of(name) != folder_of(layout.main);
  });
  const File* manifest = nearest_above(layout, layout.main, "go.mod");
  if (elsewhere == 0 || manifest == nullptr) return;
  const std::string module = go_module_name(manifest->content);
  if (module.empty()) return;
  const std::string root = folder_of(manifest->name);
  std::erase_if(layout.files, [&](const File& file) { return !file.name.starts_with(root); });
  const auto move = [&](std::string& name) {
    name = fmt::format("go/src/{}/{}", module, name.substr(root.size()));
  };
  for (File& file : layout.files) move(file.name);
  std::ranges::for_each(layout.sources, move);
  move(layout.main);
}

/// The name of a Cargo.toml's library, or else of its package, as sources write it.
std::string crate_name(const std::string& manifest) {
  std::map<std::string, std::string> by_table;
  std::string table;
  for (const std::string& line : split_lines(manifest)) {
    const std::vector<std::string> words =
        split_words(replace_all(replace_all(replace_all(line, "=", " "), "\"", " "), "'", " "));
    if (!words.empty() && words[0].starts_with('[')) table = words[0];
    if (words.size() > 1 && words[0] == "name") by_table[table] = replace_all(words[1], "-", "_");
  }
  const std::string name = by_table[by_table.contains("[lib]") ? "[lib]" : "[package]"];
  const auto is_in_name = [](char c) { return is_ascii_letter(c) || is_digit(c) || c == '_'; };
  return std::ranges::all_of(name, is_in_name) ? name : "";
}

/// Cargo compiles src/lib.rs as a crate of its own, which main.rs uses by the package's name.
void lay_out_rust(Layout& layout) {
  const File* manifest = nearest_above(layout, layout.main, "Cargo.toml");
  if (manifest == nullptr) return;
  const std::string name = crate_name(manifest->content);
  const std::string source = folder_of(manifest->name) + "src/lib.rs";
  const auto uses_it = [&](const File& file) {
    return file.name.ends_with(".rs") && file.name != source &&
           (contains(file.content, name + "::") || contains(file.content, "use " + name));
  };
  const File* main = nearest_above(layout, "", layout.main);
  if (name.empty() || source == layout.main || nearest_above(layout, "", source) == nullptr ||
      main == nullptr || contains(main->content, "mod lib;") ||
      std::ranges::none_of(layout.files, uses_it)) {
    return;
  }
  layout.library = {source, {"--crate-type=rlib", "-Cmetadata=library"}, "libown.rlib"};
  layout.options.push_back(
      fmt::format("--extern={}={}/{}", name, sandbox::program_folder, layout.library->file));
}

bool has_module_syntax(const File& file) {
  bool found = false;
  language::for_each_line(file.content, Syntax::javascript, [&](language::Line line) {
    found = found || (line.size() > 1 && line[0].is("import export") && !line[1].is("( : ="));
  });
  return found;
}

/// Before release 22, Node takes `import` in a .js file only if a package.json says so.
void lay_out_javascript(Layout& layout) {
  const File* main = nearest_above(layout, "", layout.main);
  if (main == nullptr || !layout.main.ends_with(".js") || !has_module_syntax(*main)) return;
  const File* manifest = nearest_above(layout, layout.main, "package.json");
  if (manifest != nullptr && contains(manifest->content, "\"type\"")) return;
  const std::string name = manifest != nullptr ? manifest->name : "package.json";
  std::erase_if(layout.files, [&](const File& file) { return file.name == name; });
  add_where_free(layout.files, {{name, R"({"type": "module"})"}});
}

bool has_c_linkage(const File& file) {
  bool found = false;
  if (!contains(file.content, "\"C\"")) return false;
  language::for_each_line(file.content, Syntax::c, [&](language::Line line) {
    for (size_t next = 1; next < line.size(); ++next)
      found = found || (line[next - 1].is("extern") && line[next].text == "\"C\"");
  });
  return found;
}

}  // namespace

Layout lay_out(const Language& language, const Sources& sources) {
  // An interpreter's compile step checks one file, which should not be the package's driver.
  const bool checks_own = !sources.own_main.empty() && runs_from_source(language);
  Layout layout{.files = sources.files,
                .sources = sources.compiled,
                .main = checks_own ? sources.own_main : sources.main,
                .options = sources.options};
  if (language.id == language::binary_language) return layout;
  // A source may embed a data file, or look for it beside itself.
  add_where_free(layout.files, sources.data);
  if (!language.search_flags.empty()) add_search_folders(language, layout);
  const Syntax syntax = language::syntax_of(layout.main);
  if (language.java_classes) lay_out_java(sources, layout);
  if (syntax == Syntax::go) lay_out_go(layout);
  if (syntax == Syntax::rust) lay_out_rust(layout);
  if (syntax == Syntax::javascript) lay_out_javascript(layout);
  return layout;
}

std::optional<Layout> with_c_as_c(const Layout& layout) {
  const auto is_c = [](const std::string& name) { return name.ends_with(".c"); };
  if (std::ranges::none_of(layout.sources, is_c) || std::ranges::all_of(layout.sources, is_c) ||
      std::ranges::none_of(layout.files, has_c_linkage)) {
    return std::nullopt;
  }
  Layout mixed = layout;
  std::erase_if(mixed.sources, is_c);
  for (const std::string& name : layout.sources) {
    // g++ heeds -x for only one .c file at a time.
    if (is_c(name)) mixed.options.insert(mixed.options.end(), {"-x", "c", "./" + name});
  }
  // After "-x none", g++ would not link the C++ library.
  mixed.options.insert(mixed.options.end(), {"-x", "c++"});
  return mixed;
}

}  // namespace judge::engine
