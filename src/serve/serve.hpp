#pragma once

#include <cstdint>
#include <optional>

#include "app/online/service.hpp"
#include "report/summaries.hpp"

namespace judge::serve {

struct Settings {
  app::ServeRequest request;
  std::string address = "127.0.0.1";
  std::optional<std::uint64_t> port;
  /// The address that people use, if a proxy stands in front of the server.
  std::string url;
};

/// Serves until SIGINT or SIGTERM. `log` also gets the warnings.
void run(const app::WorkspaceOptions& options, const Settings& settings, const app::OnStep& on_step,
         const app::Log& log, const std::function<void(const report::ServerSummary&)>& announce);

}  // namespace judge::serve
