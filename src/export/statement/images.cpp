#include "export/statement/images.hpp"

#include <fmt/core.h>

#include <string>

#include "base/strings.hpp"
#include "export/statement/markup.hpp"

namespace judge::exporting {
namespace {

std::vector<std::string> images_in_latex(const std::string& text) {
  std::vector<std::string> names;
  for (const std::string command : {"\\includegraphics", "\\illustration"}) {
    for (size_t at = text.find(command); at != std::string::npos; at = text.find(command, at + 1)) {
      // Before the name come options in brackets, or an illustration's width.
      size_t open = at + command.size();
      if (command == "\\illustration") open = text.find('}', open);
      if (open < text.size() && text[open] == '[') open = text.find(']', open);
      open = text.find('{', open);
      const size_t close = text.find('}', open);
      if (close == std::string::npos) break;
      const std::string name(trim(text.substr(open + 1, close - open - 1)));
      if (name.find_first_of("\\#") == std::string::npos) names.push_back(name);
    }
  }
  return names;
}

}  // namespace

std::vector<Error> missing_images(const Problem& problem) {
  std::vector<Error> missing;
  for (const Statement& statement : read_statements(problem)) {
    if (statement.kind == Statement::Kind::pdf) continue;
    for (const std::string& name : statement.kind == Statement::Kind::latex
                                       ? images_in_latex(statement.text)
                                       : images_in_markdown(statement)) {
      const fs::path file = statement.path.parent_path() / name;
      const bool is_on_the_web = contains(name, ':');
      if (is_on_the_web || statement.find_image(name) != nullptr || path_exists(file) ||
          path_exists(file.native() + ".eps")) {
        continue;
      }
      missing.emplace_back(Location{display_path(statement.path)},
                           fmt::format("the image {} is missing", name),
                           "Put it beside the statement, or correct its name.");
    }
  }
  return missing;
}

}  // namespace judge::exporting
