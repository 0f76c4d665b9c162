#pragma once

/// A program and its interactor, each in its own sandbox. Every byte between them passes through
/// us, which gives a transcript, and makes the order of two failures a matter of cause and not of
/// timing:
///
/// - When the program fails, the interactor gets all that it printed, but the end of that input
///   only once it waits for more. So if it objects before that, it objects to what was printed.
/// - When either closes its output and goes on, the other gets the end of its input once both wait.
/// - When the interactor objects, the program is stopped.
/// - The wall clock runs only while neither wants a processor, so neither pays for the other's
///   work, or for a busy host.

#include <functional>
#include <string>

#include "sandbox/capture.hpp"

namespace judge::sandbox {

struct Party {
  Sandbox& sandbox;
  const Request& request;
  /// For stderr, and for what the program prints once the interactor has ended.
  Bytes output_limit;
  std::function<bool(const Captured&)> has_failed;
};

struct Dialogue {
  /// Their outputs are empty.
  Captured program;
  Captured interactor;
  /// The interactor ended before it could know that the program had.
  bool interactor_ended_first = false;
  /// The program's lines after ">", the interactor's after "<". A very long one loses its middle.
  std::string transcript;
};

/// Runs both to their ends, or until a stop is requested.
Dialogue converse(const Party& program, const Party& interactor, const std::stop_token& stop = {});

}  // namespace judge::sandbox
