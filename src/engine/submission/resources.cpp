#include "engine/submission/resources.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace judge::engine {
namespace {

bool any_file_holds(const std::vector<File>& files, const std::string& text) {
  return std::ranges::any_of(
      files, [&](const File& file) { return file.content.find(text) != std::string::npos; });
}

bool has_file_named(const std::vector<File>& files, const fs::path& name) {
  return std::ranges::any_of(
      files, [&](const File& file) { return fs::path(file.name).filename() == name; });
}

}  // namespace

Sources prepare_tool(Submission tool, const package::ProgramSource& source,
                     const std::vector<Language>& languages, const std::string& problem_id,
                     const std::string& encoding) {
  Sources alone = prepare_sources(tool, languages, problem_id, encoding);
  if (!alone.refusal.empty()) return alone;
  std::vector<std::string> added;
  // One resource may mention another. An import or a unit is named without its extension.
  for (size_t before = 0; std::exchange(before, tool.files.size()) != tool.files.size();) {
    for (const fs::path& resource : source.resources) {
      const std::string name = resource.filename();
      if (has_file_named(tool.files, name) || !any_file_holds(tool.files, resource.stem()))
        continue;
      tool.files.push_back({name, read_file(resource)});
      added.push_back(name);
    }
  }
  if (added.empty()) return alone;
  tool.language = alone.language->id;
  if (tool.entry_point.empty()) tool.entry_point = alone.main;
  Sources sources = prepare_sources(tool, languages, problem_id, encoding);
  if (!sources.language->java_classes) {
    // The tool includes or imports them by itself.
    std::erase_if(sources.compiled, [&](const std::string& name) { return contains(added, name); });
  }
  return sources;
}

bool lacks_testlib(const Sources& sources) {
  return !has_file_named(sources.files, "testlib.h") &&
         (any_file_holds(sources.files, "\"testlib.h\"") ||
          any_file_holds(sources.files, "<testlib.h>"));
}

}  // namespace judge::engine
