#include "engine/build/program.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "package/unit_tests.hpp"
#include "sandbox/sandbox.hpp"

namespace judge::engine {
namespace {

/// A name that no tool takes for an option or a file of options.
std::string as_operand(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

/// A collector lets garbage fill the heap before it collects, so heap and runtime together must fit
/// the limit. Node itself takes about 40 MiB. Below 8 MiB of heap, runtimes fail to start.
std::uint64_t heap_mib(std::uint64_t memory_mib) {
  constexpr std::uint64_t runtime_mib = 48;
  return std::max<std::uint64_t>(memory_mib - std::min(runtime_mib, memory_mib / 2), 8);
}

/// The jars are the same for every student, so they are not stored with each program.
std::map<std::string, sandbox::Bundle> bundles_of(const std::vector<File>& files,
                                                  const package::UnitTests* tests) {
  std::map<std::string, sandbox::Bundle> bundles;
  if (tests == nullptr) {
    bundles.emplace("", sandbox::views_of(files));
    return bundles;
  }
  for (const package::UnitSide* side : {&tests->sample, &tests->secret}) {
    const std::string part = side->name + "/";
    std::vector<sandbox::FileView> views = sandbox::views_of(side->jars);
    for (const File& file : files) {
      if (!file.name.starts_with(part)) continue;
      views.push_back({std::string_view(file.name).substr(part.size()), file.content});
    }
    bundles.emplace(part, views);
  }
  return bundles;
}

}  // namespace

language::Command fill_in(const language::Command& command, const Placeholders& values) {
  const std::uint64_t memory_mib = values.memory.count >> 20;
  // The JVM refuses a larger stack.
  const std::uint64_t stack_mib = std::clamp<std::uint64_t>(memory_mib, 1, 1024);
  const std::pair<std::string_view, std::string> meanings[] = {
      {"{main}", as_operand(values.main)},
      {"{class}", values.main_class},
      {"{out}", std::string(build_folder)},
      {"{program}", std::string(sandbox::program_folder)},
      {"{memory_mib}", std::to_string(memory_mib)},
      {"{heap_mib}", std::to_string(heap_mib(memory_mib))},
      {"{stack_mib}", std::to_string(stack_mib)},
      {"{stack_kib}", std::to_string(stack_mib << 10)}};

  language::Command filled;
  for (const std::string& word : command) {
    if (word == (contains(command, "{sources}") ? "{sources}" : "{main}")) {
      append(filled, values.options);
    }
    if (word == "{sources}") {
      for (const std::string& source : values.sources) filled.push_back(as_operand(source));
      continue;
    }
    // One pass, so that braces in a student's file name stay as they are.
    std::string& text = filled.emplace_back();
    for (std::string_view rest = word; !rest.empty();) {
      const auto* meaning = std::ranges::find_if(
          meanings, [&](const auto& known) { return rest.starts_with(known.first); });
      const bool is_placeholder = meaning != std::end(meanings);
      text += is_placeholder ? meaning->second : rest.substr(0, 1);
      rest.remove_prefix(is_placeholder ? meaning->first.size() : 1);
    }
  }
  return filled;
}

const sandbox::Bundle& Program::files(const std::string& part) const {
  const std::lock_guard lock(mutex_);
  if (files_.empty()) {
    const std::vector<File> fetched = fetch_();
    files_ = bundles_of(fetched, facts_.unit_tests.get());
    for (const File& file : fetched) file_names_.push_back(file.name);
    fetch_ = nullptr;
  }
  return files_.at(part);
}

const std::vector<std::string>& Program::file_names() const {
  files();
  return file_names_;
}

}  // namespace judge::engine
