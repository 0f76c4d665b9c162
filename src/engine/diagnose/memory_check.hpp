#pragma once

/// Looks for a leak, an invalid access or a use of an unset value in a C or C++ program, on tests
/// that it has passed. AddressSanitizer is quick and sees the stack and the globals, so it gets
/// many tests. Valgrind sees leaks and unset values, but is slow to start and to run, so it gets a
/// few.

#include <cstddef>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/submission/sources.hpp"

namespace judge::engine {

struct PassedTest {
  const Test* test = nullptr;
  Duration time{};
};

struct MemoryCheck {
  /// The first error that was found. Open tests are tried before secret ones.
  Diagnosis error;
  /// If no error was found, why one may have been missed, or empty. It may reveal something of a
  /// secret test.
  std::string trouble;
};

/// The result is the same for any number of workers. It goes through the store, and throws only
/// Cancelled.
MemoryCheck check_memory(Engine& engine, const Problem& problem, const Sources& sources,
                         const std::vector<PassedTest>& passed);

}  // namespace judge::engine
