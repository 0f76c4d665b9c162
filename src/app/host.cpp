#include "app/host.hpp"

#include <algorithm>

#include "export/statement/page.hpp"

namespace judge::app {
namespace {

engine::Finding look_for_katex() {
  using Status = engine::Finding::Status;
  if (exporting::has_katex()) return {"katex", Status::ok, "KaTeX is installed"};
  return {"katex", Status::missing, "only statements with formulas need KaTeX",
          exporting::katex_remedy};
}

}  // namespace

engine::Checkup check_host(const Workspace& workspace) {
  engine::Checkup checkup = engine::check_up(workspace.course(), workspace.options().engine);
  checkup.host.push_back(look_for_katex());
  return checkup;
}

report::CacheSummary tend_cache(const CacheRequest& request) {
  const bool prunes = request.prune || request.max_size;
  if (request.clear && prunes) {
    throw Error("the cache cannot be both pruned and cleared", "Ask for one of the two.");
  }
  if (request.cap && *request.cap < engine::least_store_capacity) {
    throw Error("the cap must be at least " + to_string(engine::least_store_capacity),
                "To keep nothing, give other commands --no-cache.");
  }
  const engine::StoreFolder folder(request.folder);
  if (request.cap) folder.set_cap(*request.cap);
  const engine::CacheState before = folder.inspect();
  if (!request.clear && !prunes && !request.cap) return {before};
  folder.prune(request.clear ? Bytes{} : request.max_size ? *request.max_size : folder.cap());
  const engine::CacheState after = folder.inspect();
  return {after, Bytes{before.size().count - std::min(before.size(), after.size()).count}};
}

}  // namespace judge::app
