#include "engine/build/precompiled.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view prefix_file = "judge_prefix.h";

/// Precompiling takes as long as about this many plain compilations, on every worker.
constexpr size_t cost_in_compilations = 3;

/// Empty where a backslash could make a comment longer than it looks.
std::string_view after_comments(std::string_view text) {
  while (true) {
    text = trim(text);
    if (!text.starts_with("//") && !text.starts_with("/*")) return text;
    const std::string_view closing = text[1] == '/' ? "\n" : "*/";
    const size_t end = text.find(closing, 2);
    if (end == std::string_view::npos || contains(text.substr(0, end), '\\')) return {};
    text.remove_prefix(end + closing.size());
  }
}

std::string_view first_include(std::string_view source) {
  source = after_comments(source);
  source = source.substr(0, source.find('\n'));
  for (const std::string_view word : {"#", "include", "<"}) {
    source = trim(source);
    if (!source.starts_with(word)) return {};
    source.remove_prefix(word.size());
  }
  return contains(source, '>') ? source.substr(0, source.find('>')) : "";
}

std::shared_ptr<const sandbox::Bundle> precompile(Runner& runner,
                                                  const language::Toolchain& toolchain,
                                                  const std::string& name,
                                                  const Limits& limits) try {
  const File prefix{std::string(prefix_file), fmt::format("#include <{}>\n", name)};
  const Compiled made = compile(runner, toolchain, {.files = {prefix}, .compiled = {prefix.name}},
                                limits, {.arguments = {"-x", "c++-header"}});
  if (!made.report.failure.empty() || made.files.size() != 1) return nullptr;
  const std::string compiled_name = prefix.name + ".gch";
  return std::make_shared<sandbox::Bundle>(std::vector<sandbox::FileView>{
      {prefix.name, prefix.content}, {compiled_name, made.files.front().content}});
} catch (const Error&) {
  // The host may have room for a plain compilation, and not for this.
  return nullptr;
}

}  // namespace

std::string leading_header(const Sources& sources) {
  std::string_view header;
  for (const File& file : sources.files) {
    // Any other file might stand in for a standard header, and a pragma might reach back.
    if (!contains(sources.compiled, file.name) ||
        file.content.find("pragma") != std::string::npos) {
      return {};
    }
    const std::string_view own = first_include(file.content);
    if (!contains(sources.language->precompile, own) || (!header.empty() && own != header))
      return {};
    header = own;
  }
  return std::string(header);
}

void PrecompiledHeaders::expect(size_t builds) {
  const std::lock_guard lock(mutex_);
  expected_ = std::max(expected_, counted_) + builds;
}

void PrecompiledHeaders::count_build() {
  const std::lock_guard lock(mutex_);
  ++counted_;
}

std::shared_ptr<const sandbox::Bundle> PrecompiledHeaders::find(
    const language::Toolchain& toolchain, const std::string& name, const Limits& limits) {
  std::unique_lock lock(mutex_);
  Header& header = headers_[{toolchain.language.id, name}];
  ++header.uses;
  const size_t to_come = expected_ - std::min(counted_, expected_);
  const size_t likely_uses = to_come * header.uses / std::max<size_t>(counted_, 1);
  // One use may be the only changed submission of a regrade.
  const bool pays = header.uses > 1 && likely_uses > cost_in_compilations * runner_.jobs();
  if (header.made.valid()) {
    // Each other worker has time for one more plain compilation. After that, waiting is quicker.
    const bool is_due = header.uses - header.first_use >= runner_.jobs();
    const auto made = header.made;
    lock.unlock();
    return is_due || made.wait_for(Duration::zero()) == std::future_status::ready ? made.get()
                                                                                  : nullptr;
  }
  if (!pays) return nullptr;
  std::packaged_task making([&] { return precompile(runner_, toolchain, name, limits); });
  const auto made = header.made = making.get_future().share();
  header.first_use = header.uses;
  lock.unlock();
  making();
  return made.get();
}

Compiled PrecompiledHeaders::compile(const language::Toolchain& toolchain, const Sources& sources,
                                     const Limits& limits) {
  const std::string name = leading_header(sources);
  if (const auto files = name.empty() ? nullptr : find(toolchain, name, limits)) {
    const std::string path = fmt::format("{}/{}", sandbox::program_folder, prefix_file);
    Compiled compiled = engine::compile(runner_, toolchain, sources, limits,
                                        {.arguments = {"-include", path}, .files = files.get()});
    // An error, or a message from inside the header, is told in plain compiling's own words.
    const CompileReport& report = compiled.report;
    if (report.failure.empty() && report.log.find("In file included") == std::string::npos) {
      return compiled;
    }
  }
  return engine::compile(runner_, toolchain, sources, limits);
}

}  // namespace judge::engine
