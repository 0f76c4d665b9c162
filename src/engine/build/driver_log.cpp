#include "engine/build/driver_log.hpp"

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/build/misfit.hpp"
#include "engine/submission/included.hpp"
#include "language/compiler_log.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

using language::CompilerMessage;

/// An empty driver. It keeps the real one's includes and its `using namespace std`, since the
/// student's code may rely on them.
File stand_in_for_driver(const File& driver, const Sources& sources) {
  if (sources.language->java_classes) {
    return {"JudgeStart.java", "class JudgeStart { public static void main(String[] a) {} }\n"};
  }
  File stand_in{driver.name};
  language::for_each_live_line(driver.content, language::Syntax::c, [&](language::Line line) {
    if (line.size() > 2 && line[0].is("using") && line[1].is("namespace") && line[2].is("std")) {
      stand_in.content += "namespace std {} using namespace std;\n";
    }
    if (line.size() < 3 || !line[0].is("#") || !line[1].is("include")) return;
    const std::string_view header = language::text_of(line.subspan(2));
    const auto is_there = [&](const File& file) {
      return !contains(sources.hidden, file.name) &&
             contains(header, fs::path(file.name).filename().native());
    };
    if (line[2].is("<") || std::ranges::any_of(sources.files, is_there)) {
      stand_in.content.append("#include ").append(header).append("\n");
    }
  });
  stand_in.content += "int main(void) { return 0; }\n";
  return stand_in;
}

Sources without_hidden_files(Sources sources) {
  const File stand_in =
      stand_in_for_driver(*std::ranges::find(sources.files, sources.main, &File::name), sources);
  const std::vector<std::string> hidden = std::exchange(sources.hidden, {});
  const auto is_hidden = [&](const File& file) { return contains(hidden, file.name); };
  std::erase_if(sources.files, is_hidden);
  std::erase_if(sources.data, is_hidden);
  std::erase_if(sources.compiled, [&](const std::string& name) { return contains(hidden, name); });
  add_where_free(sources.files, {stand_in});
  sources.compiled.push_back(sources.main = stand_in.name);
  return sources;
}

/// The messages of the build that the student's files also get without the driver.
std::vector<CompilerMessage> own_messages(Builder& builder, const Problem& problem,
                                          const Sources& sources, const Build& build) {
  const Build alone = builder.build(problem, without_hidden_files(sources));
  std::vector<CompilerMessage> messages = language::read_compiler_log(alone.log);
  std::erase_if(messages, [&](const CompilerMessage& message) {
    return contains(sources.hidden, message.file) || !contains(build.log, message.headline);
  });
  return messages;
}

std::string explain_by_declarations(const Problem& problem, const Sources& sources,
                                    const std::string& log) {
  std::vector<File> open;
  std::vector<File> hidden;
  std::vector<File> reference;
  if (const package::FiledSolution* right = problem.reference()) {
    reference = read_package_program(problem, right->source).files;
    std::erase_if(reference, [&](const File& file) {
      return !compiles(*sources.language, file.name) && !language::is_header_file(file.name);
    });
  }
  for (const File& file : sources.files) {
    const bool is_hidden = contains(sources.hidden, file.name);
    (is_hidden ? hidden : open).push_back(file);
    if (!is_hidden && contains(sources.included, file.name)) reference.push_back(file);
  }
  return language::with_file_names(
      explain_misfit({log, open, hidden, reference, "the problem's own code"}),
      sources.handed_in_as);
}

}  // namespace

void hide_driver_in_log(Builder& builder, const Problem& problem, const Sources& sources,
                        Build& build) {
  // An interpreter's compile step reads only the student's file.
  if (sources.hidden.empty() || runs_from_source(*sources.language)) return;
  if (build.log.empty() && build.whole_log.empty()) return;
  std::vector<CompilerMessage> own;
  if (has_declarations(*sources.language)) {
    own = own_messages(builder, problem, sources, build);
  } else if (std::ranges::none_of(sources.hidden, [&](const std::string& name) {
               return contains(build.log, fs::path(name).filename().native());
             })) {
    // Other compilers name the file of every line that they quote.
    return;
  }
  std::string log = language::arrange_messages(own, *sources.language, {});
  if (!build.whole_log.empty()) {
    const auto error = std::ranges::find(own, CompilerMessage::Kind::error, &CompilerMessage::kind);
    if (error == own.end()) log = explain_by_declarations(problem, sources, build.whole_log);
    build.failure = printable_line(error != own.end() ? error->headline : split_lines(log)[0], 200);
  }
  if (log != build.log) build.teacher_log = std::exchange(build.log, std::move(log));
}

}  // namespace judge::engine
