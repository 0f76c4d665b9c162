#pragma once

#include <optional>

#include "app/workspace.hpp"
#include "engine/host/doctor.hpp"
#include "report/summaries.hpp"

/// The use cases that are about this machine.
namespace judge::app {

engine::Checkup check_host(const Workspace& workspace);

struct CacheRequest {
  fs::path folder;
  bool clear = false;
  /// Prunes down to the cap.
  bool prune = false;
  /// Prunes down to this size instead.
  std::optional<Bytes> max_size;
  /// A new cap, which it also prunes down to.
  std::optional<Bytes> cap;
};

/// Changes nothing unless the request asks for it.
report::CacheSummary tend_cache(const CacheRequest& request);

}  // namespace judge::app
