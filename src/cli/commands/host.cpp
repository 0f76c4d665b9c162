#include <fmt/core.h>

#include <memory>

#include "app/host.hpp"
#include "base/strings.hpp"
#include "cli/session.hpp"
#include "report/json/json.hpp"
#include "report/text/text.hpp"

namespace judge::cli {
namespace {

ExitStatus run_doctor(Session& session) {
  const engine::Checkup checkup = app::check_host(session.open_workspace());
  print(session.wants_json() ? report::checkup_json(checkup)
                             : report::render_checkup(checkup, session.style()));
  return checkup.can_grade() ? ExitStatus::all_is_well : ExitStatus::error;
}

Argument::Parser size_parser(const char* option, std::optional<Bytes>& size) {
  return [option, &size](const std::string& text) {
    size = text == "0" ? Bytes{} : parse_bytes(text);
    if (size) return;
    throw Error(fmt::format("{} takes a size, not '{}'", option, text),
                "Write a number and a unit, such as 500MiB or 2GiB.");
  };
}

ExitStatus run_cache(Session& session, app::CacheRequest request) {
  const std::optional<fs::path>& folder = session.engine_options().store_folder;
  if (!folder) {
    throw Error("there is no cache with --no-cache, or without HOME and XDG_CACHE_HOME",
                "Leave --no-cache out, or name a folder with --cache-dir.");
  }
  request.folder = *folder;
  const report::CacheSummary cache = app::tend_cache(request);
  print(session.wants_json() ? report::cache_json(cache)
                             : report::render_cache(cache, session.style()));
  return ExitStatus::all_is_well;
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Check this host's sandbox, languages, timing and limits",
          .example = "judge doctor",
          .run = run_doctor};
}

Command cache_command() {
  const auto given = std::make_shared<app::CacheRequest>();
  const auto take_action = [given](const std::string& action) {
    const std::vector<std::string> actions{"show", "prune", "clear"};
    if (!contains(actions, action)) {
      throw Error(fmt::format("unknown action '{}'", action), suggest(action, actions));
    }
    if (action == "prune") given->prune = true;
    if (action == "clear") given->clear = true;
  };
  return {
      .name = "cache",
      .summary = "Show, prune or clear the stored builds and results",
      .example = "judge cache prune --max-size 500MiB",
      .arguments = {{"ACTION", take_action, "show (default), prune or clear"},
                    {"--prune", &given->prune, "Remove what was used longest ago, down to the cap"},
                    {"--max-size", size_parser("--max-size", given->max_size),
                     "Prune down to this size, once", "SIZE"},
                    {"--clear", &given->clear,
                     "Remove everything that is stored; the size cap stays set"},
                    {"--set-cap", size_parser("--set-cap", given->cap),
                     "Keep the cache within this size from now on", "SIZE"}},
      .run = [given](Session& session) { return run_cache(session, *given); }};
}

}  // namespace judge::cli
