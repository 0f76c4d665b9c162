#include "engine/run/file_io.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

using course::FileIo;

/// The live lines of the sources that were handed in, without their directives.
void for_each_own_line(const Sources& sources, const std::function<void(language::Line)>& visit) {
  for (const File& file : sources.files) {
    if (!contains(sources.compiled, file.name) || contains(sources.included, file.name)) continue;
    language::for_each_live_line(file.content, language::syntax_of(file.name), [&](auto line) {
      if (!line[0].is("#")) visit(line);
    });
  }
}

/// A string names a file if it comes soon after the bracket that follows a word such as fopen.
void add_opened_files(language::Line line, std::vector<std::string>& names) {
  constexpr std::string_view openers[] = {"open", "fstream", "File", "Path", "assign", "Writer"};
  // Leaves room for a first argument, as in assign(input, 'sum.in').
  constexpr size_t reach = 12;
  // Each name is compared with all earlier ones.
  constexpr size_t most_names = 1000;
  bool awaits_bracket = false;
  size_t reach_end = 0;
  for (const language::Token& token : line) {
    if (token.is("(") && std::exchange(awaits_bracket, false)) reach_end = token.offset + reach;
    for (const std::string_view opener : openers) {
      awaits_bracket |= token.kind == language::Token::Kind::word && contains(token.text, opener);
    }
    if (token.kind != language::Token::Kind::string) continue;
    const bool is_argument = reach_end > 0 && token.offset <= std::exchange(reach_end, 0);
    std::string name(token.content());
    if (name.starts_with("./")) name.erase(0, 2);
    const bool is_file_name = contains(name, '.') && name.size() < 100 && !contains(name, '%');
    if (is_argument && is_file_name && !name.starts_with("/dev/") && names.size() < most_names &&
        !contains(names, name)) {
      names.push_back(std::move(name));
    }
  }
}

bool differs_only_in_case(std::string_view left, std::string_view right) {
  return to_lower(left) == to_lower(right);
}

/// Whether a program that opens `name` must have meant the problem's input.
bool is_slip_for_input(const FileIo& files, const std::string& name) {
  if (name == files.input || differs_only_in_case(name, files.output)) return false;
  if (contains(name, '/')) return false;
  const fs::path lowered = to_lower(name);
  return differs_only_in_case(name, files.input) || lowered.extension() == ".in" ||
         lowered.stem().extension() == ".in" || lowered.stem() == "in" || lowered.stem() == "input";
}

bool is_blank(std::string_view text) { return trim(text).empty(); }

const File* misnamed_output(const FileIo& files, const std::vector<File>& written) {
  std::vector<const File*> candidates;
  for (const File& file : written) {
    if (is_blank(file.content)) continue;
    if (differs_only_in_case(file.name, files.output)) return &file;
    if (file.name != files.input && !file.name.starts_with('.')) candidates.push_back(&file);
  }
  return candidates.size() == 1 ? candidates.front() : nullptr;
}

}  // namespace

std::string live_text(const Sources& sources) {
  std::string live;
  for_each_own_line(sources, [&](language::Line line) { live.append(text_of(line)) += '\n'; });
  return live;
}

std::vector<std::string> opened_files(const Sources& sources) {
  std::vector<std::string> names;
  for_each_own_line(sources, [&](language::Line line) { add_opened_files(line, names); });
  std::erase_if(names, [&](const std::string& name) { return contains(sources.included, name); });
  return names;
}

void offer_input_file(const FileIo& files, const Program& program, Invocation& invocation) {
  if (!files.output.empty()) invocation.collect = ".";
  // A student's folder may hold the output of a run of their own.
  invocation.withheld_file = files.output;
  if (files.input.empty()) return;
  invocation.files.push_back({files.input, invocation.input});
  if (!files.is_lenient) {
    invocation.input = {};
    return;
  }
  constexpr size_t most_copies = 4;
  size_t copies = 0;
  for (const std::string& name : program.facts().named_files) {
    if (is_slip_for_input(files, name) && ++copies <= most_copies) {
      invocation.files.push_back({name, invocation.input});
    }
  }
}

std::vector<File> written_files(const Program& program, const Invocation& invocation,
                                Execution& run) {
  const std::vector<sandbox::FileView> given = working_files(program, invocation);
  std::vector<File> written = std::move(run.collected);
  std::erase_if(written, [&](const File& file) {
    return std::ranges::any_of(given, [&](const sandbox::FileView& before) {
      return before.name == file.name && before.content == file.content;
    });
  });
  return written;
}

FoundOutput find_output(const FileIo& files, const Program& program,
                        const std::vector<File>& written, std::string printed) {
  if (files.output.empty()) return {std::move(printed)};
  const auto right = std::ranges::find(written, files.output, &File::name);
  const bool is_there = right != written.end();
  if (is_there && !is_blank(right->content)) return {right->content};

  const std::string wanted = printable_line(files.output);
  FoundOutput found{.counts = files.is_lenient};
  if (const File* other = misnamed_output(files, written)) {
    found.text = other->content;
    const bool is_case = differs_only_in_case(other->name, files.output);
    const std::string name = contains(program.facts().named_files, other->name)
                                 ? printable_line(other->name)
                                 : "a file of another name";
    found.slip = fmt::format("it wrote to {} instead of {}{}", name, wanted,
                             is_case ? " (letter case matters)" : "");
  } else if (!is_blank(printed)) {
    found.text = std::move(printed);
    found.slip = fmt::format("it printed to standard output instead of writing to {}", wanted);
  } else if (!is_there) {
    found.slip = "it did not write the file " + wanted;
  }
  // An empty file can be the right answer, whatever else a program leaves behind.
  if (is_there && !files.is_lenient) return {right->content, found.slip};
  return found;
}

std::vector<std::string> input_file_hints(const FileIo& files, const Sources& sources) {
  const std::vector<std::string> opened = opened_files(sources);
  if (!files.is_used()) {
    if (opened.empty()) return {};
    return {fmt::format(
        "The program opens the file {}. This problem uses standard input and standard output.",
        printable_line(opened.front()))};
  }
  if (contains(opened, files.input)) return {};
  const std::string wanted = files.input.empty() ? "standard input" : printable_line(files.input);
  for (const std::string& name : opened) {
    if (!is_slip_for_input(files, name)) continue;
    return {fmt::format("The program reads {} instead of {}{}.", printable_line(name), wanted,
                        differs_only_in_case(name, files.input) ? " (letter case matters)" : "")};
  }
  // The name may be put together from a constant and an extension.
  const std::string ending = fs::path(files.input).extension();
  const std::string text = live_text(sources);
  const bool may_name_it = contains(text, ending + '"') || contains(text, ending + '\'');
  if (files.input.empty() || text.empty() || sources.language->id == language::binary_language ||
      may_name_it) {
    return {};
  }
  return {
      fmt::format("The program never opens {}, which is where this problem's input is.", wanted)};
}

}  // namespace judge::engine
