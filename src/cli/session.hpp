#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/workspace.hpp"
#include "cli/command.hpp"
#include "report/style.hpp"

namespace judge::cli {

/// The options that every command takes.
struct CommonOptions {
  bool json = false;
  std::optional<std::uint64_t> jobs;
  bool no_cache = false;
  std::string cache_dir;
  std::string sandbox;
  std::string config;

  std::vector<Argument> arguments();
};

/// One use of the program: its options, and the workspace that follows from them.
class Session {
 public:
  /// Throws if an option's value is wrong.
  explicit Session(const CommonOptions& options);

  const CommonOptions& options() const { return options_; }
  bool wants_json() const { return options_.json; }
  /// The style of what is printed on standard output.
  const report::Style& style() const { return style_; }
  const engine::EngineOptions& engine_options() const { return engine_options_; }
  /// The options for a workspace that starts from the current folder.
  app::WorkspaceOptions workspace_options() const;
  app::Workspace& open_workspace() { return open_workspace(workspace_options()); }
  /// Opens the workspace for a command whose problem may be a practice kit. Outside a course, the
  /// kit's compiler flags then apply.
  app::Workspace& open_workspace_for(const std::string& problem) {
    app::WorkspaceOptions options = workspace_options();
    options.kit = problem;
    return open_workspace(options);
  }
  app::Workspace& open_workspace(const app::WorkspaceOptions& options) {
    return workspace_.emplace(options);
  }

  /// Warns of trouble with the cache.
  void finish();

 private:
  const CommonOptions& options_;
  engine::EngineOptions engine_options_;
  report::Style style_;
  std::optional<app::Workspace> workspace_;
};

/// An app::OnStep that draws a line on the terminal.
engine::OnProgress show_progress(const std::string& step);

/// Writes to stdout.
void print(std::string_view text);
/// Writes "judge: <text>" to stderr, made printable.
void complain(std::string_view text);

}  // namespace judge::cli
