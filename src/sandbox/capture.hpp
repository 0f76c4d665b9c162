#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace judge::sandbox {

struct Capture {
  std::string_view input;
  /// The limit on stdout and stderr together. The run is stopped when it writes more.
  Bytes output_limit = mib(8);
  /// Treats stdout as stderr, as for a compiler's log.
  bool output_is_errors = false;
};

struct Captured {
  Measurement measurement;
  std::vector<File> collected;
  std::string output;
  /// The start and the end of stderr.
  std::string errors;
  bool output_exceeded = false;
  /// Whether judge itself was suspended during the run, which may have left the program blocked on
  /// a full pipe.
  bool interrupted = false;
};

/// Runs the request to its end, with a fixed input, draining its output as it comes. A request
/// to stop ends the run within a tenth of a second.
Captured capture(Sandbox& sandbox, const Request& request, const Capture& options,
                 const std::stop_token& stop = {});

}  // namespace judge::sandbox
