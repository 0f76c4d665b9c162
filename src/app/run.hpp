#pragma once

#include <string>

#include "app/workspace.hpp"
#include "engine/result.hpp"

namespace judge::app {

struct RunRequest {
  /// An id from judge.yaml, or the path of a package.
  std::string problem;
  std::string submission;
  bool fail_fast = false;
  bool no_diagnosis = false;
  /// Whether to ignore `give_up_after`.
  bool in_full = false;
  /// A folder for what an interactive program said on each test.
  std::string transcripts;
};

/// Judges one submission on one problem.
SubmissionResult run(Workspace& workspace, const RunRequest& request,
                     const OnStep& on_step = unwatched);

}  // namespace judge::app
