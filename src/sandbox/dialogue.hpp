#pragma once

/// Runs a program and its interactor, each in its own sandbox. judge relays every byte between
/// them. That gives a transcript. It also means that, when both fail, cause and not timing decides
/// which failed first:
///
/// - When the program fails, the interactor gets all that it printed. It sees the end of its input
///   only once it waits for more. So an objection before that is about what was printed.
/// - When one side closes its output and runs on, the other sees the end of its input only once
///   both are waiting.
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
  /// The limit on stderr, plus whatever the program prints after the interactor has ended.
  Bytes output_limit;
  std::function<bool(const Captured&)> has_failed;
};

struct Dialogue {
  /// The `output` of both is empty. What they said is in the transcript.
  Captured program;
  Captured interactor;
  /// Whether the interactor ended before it could know that the program had ended.
  bool interactor_ended_first = false;
  /// The program's lines, each after ">", and the interactor's, each after "<". A very long
  /// transcript loses its middle.
  std::string transcript;
};

/// Runs both to their ends, or until a stop is requested.
Dialogue converse(const Party& program, const Party& interactor, const std::stop_token& stop = {});

}  // namespace judge::sandbox
