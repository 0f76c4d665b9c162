#pragma once

#include <cstdint>
#include <optional>

#include "app/online/service.hpp"

namespace judge::serve {

struct Settings {
  app::ServeRequest request;
  std::string address = "127.0.0.1";
  std::optional<std::uint64_t> port;
  /// As people reach the server, if that is through a proxy.
  std::string url;
};

/// What the teacher needs to know once the server listens.
struct Announcement {
  std::string url;
  /// Where it listens, which differs from `url` behind a proxy.
  std::string listening;
  std::string staff_link;
  fs::path links;
  std::size_t students = 0;
  /// Only this machine can reach it.
  bool is_private = false;
};

/// Serves until SIGINT or SIGTERM. `log` also gets the warnings.
void run(const app::WorkspaceOptions& options, const Settings& settings, const app::OnStep& on_step,
         const app::Log& log, const std::function<void(const Announcement&)>& announce);

}  // namespace judge::serve
