#include "report/text/cache.hpp"

#include <fmt/core.h>

#include <memory>

#include "base/strings.hpp"
#include "cli/session.hpp"

namespace judge::cli {
namespace {

struct CacheArguments {
  std::string action;
  bool prune = false;
  bool clear = false;
  std::string max_size;
  std::string cap;
};

std::optional<Bytes> size_option(std::string_view option, const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (text == "0") return Bytes{};
  if (const std::optional<Bytes> size = parse_bytes(text)) return size;
  throw Error(fmt::format("{} takes a size, not '{}'", option, text),
              "Write a number and a unit, such as 500MiB or 2GiB.");
}

ExitStatus tend_cache(Session& session, const CacheArguments& arguments) {
  const std::vector<std::string> actions{"show", "prune", "clear"};
  if (!arguments.action.empty() && !contains(actions, arguments.action)) {
    throw Error(fmt::format("unknown action '{}'", arguments.action),
                suggest(arguments.action, actions));
  }
  const std::optional<Bytes> max_size = size_option("--max-size", arguments.max_size);
  const std::optional<Bytes> cap = size_option("--set-cap", arguments.cap);
  const bool clears = arguments.clear || arguments.action == "clear";
  const bool prunes = arguments.prune || arguments.action == "prune" || max_size;
  if (clears && prunes) {
    throw Error("the cache cannot be both pruned and cleared", "Ask for one of the two.");
  }
  if (cap && *cap < engine::least_store_capacity) {
    throw Error("the cap must be at least " + to_string(engine::least_store_capacity),
                "To keep nothing, give other commands --no-cache.");
  }
  const std::optional<fs::path>& path = session.engine_options().store_folder;
  if (!path) {
    throw Error("there is no cache with --no-cache, or without HOME and XDG_CACHE_HOME",
                "Leave --no-cache out, or name a folder with --cache-dir.");
  }

  const engine::StoreFolder folder(*path);
  if (cap) folder.set_cap(*cap);
  engine::CacheState state = folder.inspect();
  std::optional<Bytes> freed;
  if (clears || prunes || cap) {
    const Bytes before = state.size();
    folder.prune(clears ? Bytes{} : max_size ? *max_size : folder.cap());
    state = folder.inspect();
    freed = Bytes{before.count - std::min(before, state.size()).count};
  }
  print(session.wants_json() ? report::cache_json(state, freed)
                             : report::render_cache(state, freed, session.style()));
  return ExitStatus::all_is_well;
}

}  // namespace

Command cache_command() {
  const auto given = std::make_shared<CacheArguments>();
  return {
      .name = "cache",
      .summary = "Show, prune or clear the stored builds and results",
      .example = "judge cache prune --max-size 500MiB",
      .arguments = {{"ACTION", &given->action, "show (default), prune or clear"},
                    {"--prune", &given->prune, "Remove what was used longest ago, down to the cap"},
                    {"--max-size", &given->max_size, "Prune down to this size, once", "SIZE"},
                    {"--clear", &given->clear, "Remove everything but the cap"},
                    {"--set-cap", &given->cap, "Keep the cache within this size from now on",
                     "SIZE"}},
      .run = [given](Session& session) { return tend_cache(session, *given); }};
}

}  // namespace judge::cli
