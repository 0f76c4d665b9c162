#include "export/statement/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <tuple>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "export/statement/markup.hpp"
#include "package/tree.hpp"

namespace judge::exporting {
namespace {

std::string without_extension(const std::string& name) {
  return fs::path(name).replace_extension().string();
}

/// Turns Polygon's LaTeX into the usual kind. Codeforces writes three dollar signs for each of
/// LaTeX's.
std::string from_polygon(const std::string& section) {
  const std::string text = replace_all(section, "\\t{", "\\texttt{");
  const std::string plain = replace_all(text, "$$$", "$");
  const bool come_in_pairs = (text.size() - plain.size()) % 4 == 0;
  return come_in_pairs ? plain : text;
}

class StatementFinder {
 public:
  explicit StatementFinder(const Problem& problem) : problem_(problem), tree_(problem.folder) {}

  std::vector<Statement> find() {
    for (const char* folder : {"statement", "problem_statement", ""}) {
      if (!found_.empty()) break;
      for (const auto& entry : tree_.entries_of(folder)) consider(entry);
    }
    if (found_.empty()) {
      for (const auto& entry : tree_.entries_of("statement-sections")) join_sections(entry);
    }
    std::ranges::stable_sort(found_, {}, [](const Statement& statement) {
      return std::tuple(statement.language != "en", statement.language, statement.kind);
    });
    const auto same_language = [](const Statement& left, const Statement& right) {
      return left.language == right.language;
    };
    found_.erase(std::unique(found_.begin(), found_.end(), same_language), found_.end());
    for (Statement& statement : found_) complete(statement);
    return std::move(found_);
  }

 private:
  std::string typed_text(const fs::path& path) const {
    return decode_text(read_file(path), problem_.encoding).text;
  }

  /// Takes the file if it is named as a statement: problem.en.md, problem.tex, statement.md, or
  /// Hydro's problem_zh.md.
  void consider(const package::PackageTree::Entry& entry) {
    static const std::map<std::string, Statement::Kind> kinds{{".md", Statement::Kind::markdown},
                                                              {".tex", Statement::Kind::latex},
                                                              {".pdf", Statement::Kind::pdf}};
    const auto kind = kinds.find(entry.path.extension());
    const std::string stem = entry.path.stem();
    const size_t mark = std::min(stem.find_first_of("._"), stem.size());
    const std::string language = mark == stem.size() ? "en" : stem.substr(mark + 1);
    const bool is_code = language.size() >= 2 && language.find_first_of("-_") == 2;
    if (entry.is_folder || kind == kinds.end() || (language.size() != 2 && !is_code) ||
        (stem.substr(0, mark) != "problem" && stem.substr(0, mark) != "statement")) {
      return;
    }
    const bool is_pdf = kind->second == Statement::Kind::pdf;
    found_.push_back({kind->second, replace_all(language, "_", "-"), entry.path,
                      is_pdf ? read_file(entry.path) : typed_text(entry.path)});
  }

  /// Polygon keeps each section in a file. Its tutorial is not part of the statement.
  void join_sections(const package::PackageTree::Entry& folder) {
    static const std::map<std::string, std::string> codes{
        {"english", "en"}, {"russian", "ru"},   {"chinese", "zh"},    {"spanish", "es"},
        {"french", "fr"},  {"german", "de"},    {"portuguese", "pt"}, {"vietnamese", "vi"},
        {"korean", "ko"},  {"ukrainian", "uk"}, {"japanese", "ja"},   {"polish", "pl"}};
    if (!folder.is_folder || !codes.contains(folder.name)) return;
    const package::PackageTree::Listing listing = tree_.list(folder.path);
    std::string text;
    std::map<int, fs::path> sections;
    for (const std::string& title : split_words("Legend Input Output Interaction Scoring Notes")) {
      const package::PackageTree::Entry* section = listing.find(to_lower(title) + ".tex");
      if (section == nullptr) continue;
      if (title != "Legend") text += fmt::format("\\section*{{{}}}\n", title);
      sections[static_cast<int>(std::ranges::count(text, '\n')) + 1] = section->path;
      text += from_polygon(typed_text(section->path)) + "\n\n";
    }
    if (text.empty()) return;
    found_.push_back({.kind = Statement::Kind::latex,
                      .language = codes.at(folder.name),
                      .path = folder.path / "legend.tex",
                      .text = text,
                      .sections = sections});
  }

  /// Removes comments, and fills in inputs, images and constants. It takes only the files that the
  /// text names, since solutions are often kept beside it.
  void complete(Statement& statement) {
    if (statement.kind == Statement::Kind::pdf) return;
    std::string& text = statement.text;
    text = statement.kind == Statement::Kind::latex
               ? without_latex_comments(text)
               : without_markdown_comments(text, statement.path);
    fs::path folder = statement.path.parent_path();
    if (problem_.format == package::Format::hydro && tree_.find("additional_file")) {
      folder = tree_.root() / "additional_file";
      text = replace_all(text, "](file://", "](");
    }
    const std::vector<fs::path> files = tree_.files_in(folder);
    for (const fs::path& file : files) {
      if (statement.kind != Statement::Kind::latex || file.extension() != ".tex") continue;
      const std::string name = file.lexically_relative(folder);
      std::string part = without_latex_comments(typed_text(file));
      if (part.ends_with('%')) part += '\n';
      for (const std::string& spelt : {name, without_extension(name)}) {
        text = replace_all(text, fmt::format("\\input{{{}}}", spelt), part);
      }
    }
    for (const fs::path& file : files) {
      const std::string name = file.lexically_relative(folder);
      const bool is_named =
          contains(text, name) || contains(text, "{" + without_extension(name) + "}");
      if (is_named && (!image_type(file).empty() || file.extension() == ".pdf")) {
        statement.images.push_back({name, read_file(file)});
      }
    }
    text = package::with_constants(text, problem_.constants);
    for (const auto& [name, value] : problem_.constants) {
      text = replace_all(text, fmt::format("\\constant{{{}}}", name), value);
    }
  }

  const Problem& problem_;
  package::PackageTree tree_;
  std::vector<Statement> found_;
};

}  // namespace

Location Statement::place_of_line(int line) const {
  const auto next = sections.upper_bound(line);
  if (next == sections.begin()) return {display_path(path), line};
  const auto& [first_line, file] = *std::prev(next);
  return {display_path(file), line - first_line + 1};
}

const File* Statement::find_image(std::string_view address) const {
  const std::string name = fs::path(address).lexically_normal();
  const File* found = nullptr;
  for (const File& image : images) {
    if (image.name != name && without_extension(image.name) != name) continue;
    if (found == nullptr || image_type(found->name).empty()) found = &image;
  }
  return found;
}

std::string Statement::file_name() const {
  return fmt::format("problem.{}.{}", language,
                     kind == Kind::markdown ? "md"
                     : kind == Kind::latex  ? "tex"
                                            : "pdf");
}

std::vector<Statement> read_statements(const Problem& problem) {
  return StatementFinder(problem).find();
}

std::string_view image_type(const fs::path& name) {
  static const std::map<std::string, std::string_view> types{
      {".png", "image/png"}, {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},
      {".gif", "image/gif"}, {".svg", "image/svg+xml"}, {".webp", "image/webp"}};
  const auto type = types.find(to_lower(name.extension().native()));
  return type == types.end() ? "" : type->second;
}

}  // namespace judge::exporting
