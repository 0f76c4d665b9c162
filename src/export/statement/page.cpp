#include "export/statement/page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/display.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "export/assets.hpp"
#include "export/statement/markup.hpp"
#include "package/shown.hpp"
#include "package/tree.hpp"
#include "package/unit_tests.hpp"
#include "report/html/assets.hpp"

namespace judge::exporting {
namespace {

/// A formula that KaTeX cannot set is shown as its source.
constexpr std::string_view set_formulas = R"(
for (const formula of document.querySelectorAll(".math")) {
  katex.render(formula.textContent, formula,
               {displayMode: formula.classList.contains("display"), throwOnError: false, strict: false});
})";

std::string katex_file(const std::string& name) {
  const fs::path path = fs::path(JUDGE_KATEX_DIR) / name;
  if (path_exists(path)) return read_file(path);
  throw Error({path}, "this file of KaTeX is missing, and the statement's formulas need it",
              katex_remedy);
}

std::string limits_html(const Problem& problem) {
  std::string html;
  const auto add = [&](std::string_view name, const std::string& value) {
    if (!value.empty())
      html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, as_html(value));
  };
  add("Time limit", to_string(problem.limits.time));
  add("Memory limit", to_string(problem.limits.memory));
  add("Input file", problem.files.input);
  add("Output file", problem.files.output);
  return html;
}

/// What a statement shows of each sample, each text under its title.
std::vector<std::vector<File>> shown_samples(const Problem& problem) {
  std::vector<std::vector<File>> samples;
  if (problem.unit_tests) {
    for (const File& test : problem.unit_tests->sample.files) samples.push_back({test});
    return samples;
  }
  const auto add = [&](const char* title, const fs::path& file) {
    if (file.empty()) return;
    samples.back().push_back({title, file == package::no_test_data ? "" : read_file(file)});
  };
  for (const Test& test : problem.tests) {
    if (!test.is_sample()) continue;
    const package::ShownTest shown = package::shown_files(problem, test);
    samples.push_back(package::other_inputs(test));
    add(package::interaction_title, shown.interaction);
    add("Input", shown.input);
    add("Output", shown.answer);
  }
  if (!problem.is_icpc()) return samples;
  // Before 2025-09, an example of the dialogue could stand alone, without a test of the same name.
  for (const auto& entry : package::PackageTree(problem.folder).entries_of("data/sample")) {
    if (entry.is_folder || entry.path.extension() != ".interaction") continue;
    if (path_exists(fs::path(entry.path).replace_extension(".in"))) continue;
    samples.emplace_back();
    add(package::interaction_title, entry.path);
  }
  return samples;
}

std::string samples_html(const Problem& problem) {
  std::string html;
  size_t number = 0;
  for (const std::vector<File>& sample : shown_samples(problem)) {
    std::string boxes;
    for (const auto& [title, bytes] : sample) {
      boxes += fmt::format("<figure><figcaption>{}</figcaption><pre>\n{}</pre></figure>",
                           as_html(printable_line(title)),
                           as_html(printable(decode_data(bytes, problem.encoding).text)));
    }
    if (boxes.empty()) continue;
    html += fmt::format("<h2>Sample {}</h2>\n<div class=\"sample\">{}</div>\n", ++number, boxes);
  }
  return html;
}

}  // namespace

/// KaTeX lists each font in three formats. Only the first, WOFF2, is embedded.
std::string formula_style() {
  constexpr std::string_view source = "src:url(";
  const std::string style = katex_file("katex.min.css");
  std::string inlined;
  size_t done = 0;
  for (size_t at = style.find(source); at != std::string::npos; at = style.find(source, done)) {
    const size_t name = at + source.size();
    inlined += fmt::format("{}data:font/woff2;base64,{})", style.substr(done, name - done),
                           base64_of(katex_file(style.substr(name, style.find(')', name) - name))));
    done = std::min(style.find_first_of(";}", name), style.size());
  }
  return inlined + style.substr(done);
}

std::string formula_script() { return katex_file("katex.min.js") + std::string(set_formulas); }

bool has_katex() {
  try {
    formula_script();
    formula_style();
    return true;
  } catch (const Error&) {
    return false;
  }
}

bool StatementParts::has_formulas() const {
  return contains(body, inline_math_tag) || contains(body, display_math_tag);
}

StatementParts statement_parts(const Problem& problem, std::vector<std::string>& notes) {
  StatementParts parts{.limits = limits_html(problem), .samples = samples_html(problem)};
  for (const Statement& statement : read_statements(problem)) {
    if (statement.kind == Statement::Kind::pdf) continue;
    parts.language = statement.language;
    parts.body = statement.kind == Statement::Kind::markdown ? markdown_to_html(statement, notes)
                                                             : latex_to_html(statement, notes);
    break;
  }
  return parts;
}

std::string statement_page(const Problem& problem, std::vector<std::string>& notes) {
  const StatementParts parts = statement_parts(problem, notes);
  if (parts.language.empty()) {
    throw Error({display_path(problem.folder)},
                "this problem has no statement in Markdown or LaTeX",
                "Write one in statement/problem.en.md.");
  }
  const std::string script = parts.has_formulas() ? formula_script() : "";
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'sha256-{hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{shared}{own}{katex}</style>
<body class="statement">
<header><h1>{title}</h1><dl>{limits}</dl></header>
<main>
{body}
{samples}</main>
<script>{script}</script>
</html>
)",
      fmt::arg("language", as_html(parts.language)),
      fmt::arg("hash", base64_of(sha256(script).view())), fmt::arg("title", as_html(problem.title)),
      fmt::arg("shared", embedded::page_css()), fmt::arg("own", embedded::statement_css()),
      fmt::arg("katex", parts.has_formulas() ? formula_style() : ""),
      fmt::arg("limits", parts.limits), fmt::arg("body", parts.body),
      fmt::arg("samples", parts.samples), fmt::arg("script", script));
}

}  // namespace judge::exporting
