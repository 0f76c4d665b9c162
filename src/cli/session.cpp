#include "cli/session.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "engine/host/host.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

constexpr std::uint64_t most_jobs = 1024;

std::optional<sandbox::Level> parse_level(const std::string& name) {
  using sandbox::Level;
  if (name.empty() || name == "auto") return std::nullopt;
  std::vector<std::string> names{"auto"};
  for (const Level level : {Level::namespaces, Level::landlock, Level::none}) {
    if (name == to_string(level)) return level;
    names.emplace_back(to_string(level));
  }
  throw Error(fmt::format("unknown sandbox level '{}'", name), suggest(name, names));
}

engine::EngineOptions engine_options_from(const CommonOptions& options) {
  if (options.jobs && (*options.jobs == 0 || *options.jobs > most_jobs)) {
    throw Error(fmt::format("--jobs must be from 1 to {}", most_jobs),
                "Leave it out to use every core.");
  }
  engine::EngineOptions engine{.jobs = options.jobs ? *options.jobs : engine::host::usable_cores(),
                               .level = parse_level(options.sandbox)};
  if (!options.no_cache) {
    engine.store_folder = options.cache_dir.empty() ? engine::default_store_folder()
                                                    : fs::absolute(options.cache_dir);
  }
  return engine;
}

}  // namespace

std::vector<Argument> CommonOptions::arguments() {
  return {
      {"--json", &json, "Print one JSON document instead of text"},
      {"-j,--jobs", &jobs, "How many programs run at once (default: one for each core)", "N"},
      {"--no-cache", &no_cache, "Neither use nor keep stored results"},
      {"--cache-dir", &cache_dir, "Where results are stored (default: ~/.cache/judge)", "DIR"},
      {"--sandbox", &sandbox, "auto (default), namespaces, landlock or none", "LEVEL"},
      {"--config", &config, "The course file (default: the nearest judge.yaml)", "FILE"},
  };
}

Session::Session(const CommonOptions& options)
    : options_(options),
      engine_options_(engine_options_from(options)),
      style_(report::style_for(STDOUT_FILENO)) {}

app::WorkspaceOptions Session::workspace_options() const {
  return {fs::current_path(), options_.config, engine_options_};
}

void Session::finish() {
  if (!workspace_) return;
  if (const std::string trouble = workspace_->cache_trouble(); !trouble.empty()) complain(trouble);
}

engine::OnProgress show_progress(const std::string& step) {
  const auto line = std::make_shared<report::Progress>(step);
  engine::OnProgress show = [line](size_t done, size_t total) { line->update(done, total); };
  show.foresee = [line](const engine::Forecast& forecast) { line->foresee(forecast); };
  return show;
}

void print(std::string_view text) { write_all(STDOUT_FILENO, text, "the output"); }

void complain(std::string_view text) {
  std::fputs(fmt::format("judge: {}\n", printable(trim(text))).c_str(), stderr);
}

}  // namespace judge::cli
