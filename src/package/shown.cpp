#include "package/shown.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "package/formats/icpc/icpc.hpp"

namespace judge::package {

ShownTest shown_files(const Problem& problem, const Test& test) {
  const auto beside = [&](const char* ending) { return icpc::side_file(problem, test, ending); };
  if (fs::path talk = beside(".interaction"); !talk.empty()) {
    return {.interaction = std::move(talk)};
  }
  ShownTest shown{beside(".in.statement"), beside(".ans.statement")};
  if (shown.answer.empty()) shown.answer = beside(".out");
  if (problem.interactor) return shown;
  if (shown.input.empty()) shown.input = test.input;
  if (shown.answer.empty()) shown.answer = test.answer;
  return shown;
}

bool is_shown_as_it_is(const Problem& problem, const Test& test) {
  const ShownTest shown = shown_files(problem, test);
  return shown.input == test.input && shown.answer == test.answer;
}

std::vector<File> other_inputs(const Test& test) {
  std::vector<File> inputs;
  if (!test.args.empty()) {
    inputs.push_back({"Arguments", join(transformed(test.args, shell_quote), " ")});
  }
  if (test.files.empty()) return inputs;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(
           test.files, fs::directory_options::follow_directory_symlink)) {
    if (!entry.is_regular_file()) continue;
    const std::string content = read_file(entry.path());
    inputs.push_back({"File " + entry.path().lexically_relative(test.files).string(),
                      contains(content, '\0') ? "[not text]" : content});
  }
  std::ranges::sort(inputs, {}, &File::name);
  return inputs;
}

}  // namespace judge::package
