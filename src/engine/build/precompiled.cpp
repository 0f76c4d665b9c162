#include "engine/build/precompiled.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/build/builder.hpp"
#include "engine/diagnose/instruments.hpp"
#include "language/scanner.hpp"

namespace judge::engine {
namespace {

constexpr std::string_view prefix_file = "judge_prefix.h";

/// Precompiling takes as long as about this many plain compilations, on every worker.
constexpr size_t cost_in_compilations = 3;

/// Each takes about 100 MB.
constexpr size_t most_headers = 8;

std::string_view first_include(std::string_view source) {
  using Kind = language::Token::Kind;
  std::optional<language::Token> first = language::next_token(source, 0, language::Syntax::c);
  while (first && (first->kind == Kind::comment || first->kind == Kind::line_end)) {
    first = language::next_token(source, first->end(), language::Syntax::c);
  }
  // A backslash could make a comment longer than it looks.
  if (!first || contains(source.substr(0, first->offset), '\\')) return {};
  source.remove_prefix(first->offset);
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
                                                  const Sources& sources,
                                                  const Limits& limits) try {
  const Compiled made =
      compile(runner, toolchain, sources, limits, {.arguments = {"-x", "c++-header"}});
  const File prefix{std::string(prefix_file), sources.files.back().content};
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
  const auto is_for_linker = [](const std::string& option) { return option.starts_with("-Wl,"); };
  if (!std::ranges::all_of(sources.options, is_for_linker)) return {};
  std::string_view header;
  for (const File& file : sources.files) {
    if (file.name.starts_with(watcher_folder)) continue;
    // A file that is not compiled might hide a standard header, and a pragma might affect the
    // header before it.
    if (!contains(sources.compiled, file.name) || contains(file.content, "pragma")) {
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
  std::erase_if(headers_,
                [](const auto& entry) { return entry.second->was_tried && !entry.second->files; });
}

void PrecompiledHeaders::count_build() {
  const std::lock_guard lock(mutex_);
  ++counted_;
}

std::shared_ptr<const sandbox::Bundle> PrecompiledHeaders::find(
    const language::Toolchain& toolchain, const Prefix& prefix, const Limits& limits) {
  std::unique_lock lock(mutex_);
  std::shared_ptr<Header>& known =
      headers_[build_key(prefix.sources, toolchain.identity, {}, runner_.level())];
  if (!known) known = std::make_shared<Header>();
  const std::shared_ptr<Header> header = known;
  header->last_wanted = counted_;
  if (headers_.size() > most_headers) {
    headers_.erase(std::ranges::min_element(
        headers_, {}, [](const auto& each) { return each.second->last_wanted; }));
  }
  const size_t uses = ++header->uses;
  if (prefix.is_due) {
    header->first_use = uses;
  } else if (header->first_use == 0) {
    const size_t to_come = expected_ - std::min(counted_, expected_);
    const size_t likely_uses = to_come * uses / std::max<size_t>(counted_, 1);
    // A first use proves nothing, since it may be the only changed submission of a regrade.
    if (uses == 1 || likely_uses <= cost_in_compilations * runner_.jobs()) return nullptr;
    header->first_use = uses;
  } else if (!header->was_tried && uses - header->first_use < runner_.jobs()) {
    // While the header is being made, each other worker has time for one plain compilation. After
    // that, waiting for the header is quicker.
    return nullptr;
  }
  lock.unlock();
  const std::lock_guard making(header->making);
  if (!header->was_tried) header->files = precompile(runner_, toolchain, prefix.sources, limits);
  header->was_tried = true;
  return header->files;
}

Compiled PrecompiledHeaders::compile(const language::Toolchain& toolchain, const Sources& sources,
                                     const Limits& limits, const Prefix* prefix) {
  const std::string name = prefix == nullptr ? leading_header(sources) : "";
  const Prefix leading{{.files = {{std::string(prefix_file), fmt::format("#include <{}>\n", name)}},
                        .compiled = {std::string(prefix_file)}}};
  if (!name.empty()) prefix = &leading;
  if (const auto files = prefix == nullptr ? nullptr : find(toolchain, *prefix, limits)) {
    const std::string path = fmt::format("{}/{}", sandbox::program_folder, prefix_file);
    Compiled compiled = engine::compile(runner_, toolchain, sources, limits,
                                        {.arguments = {"-include", path}, .files = files.get()});
    // After a failure it compiles again without the header, so that the errors are the usual ones.
    if (compiled.report.failure.empty()) return compiled;
  }
  return engine::compile(runner_, toolchain, sources, limits);
}

}  // namespace judge::engine
