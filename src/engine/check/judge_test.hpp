#pragma once

// Judges a package's tests by way of the store, so that no run is made twice.

#include <atomic>
#include <optional>
#include <string>
#include <vector>
#include "engine/engine.hpp"
#include "engine/result.hpp"
#include "engine/run/run_case.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// Everything that decides a test's result, except the LabelBasis. A new test may change the basis,
/// but few results depend on it. Those carry its digest themselves, so that all the others stay
/// valid in the store.
struct ResultRequest {
  /// A program's key covers its files, its toolchain, the sandbox level and the build of judge.
  Digest program;
  Digest checker;
  Digest input;
  Digest answer;
  Digest files;
  std::vector<std::string> args;
  std::vector<std::string> checker_args;
  Limits limits;
  std::string cpu_model;

  void add_to(Hasher& hasher) const;
  Digest key() const;
};

/// This builds the checkers. It does not read a large test file that is unchanged since an earlier
/// run.
ResultRequest request_for(Engine& engine, const Problem& problem, const Program& program,
                          const Test& test);

/// Like judge_case, but for one of the package's tests, and the result is stored. The store does
/// not hold whole transcripts, so the test is run anew if `transcript` is given.
TestResult judge_test(Engine& engine, const Problem& problem, const Program& program,
                      const Test& test, std::string* transcript = nullptr);

/// Keeps a program's stored results on all the tests as one more entry of the store, so that a
/// regrade looks up one in place of hundreds. Its key is made of the ResultRequest of every test,
/// so after any change the results are looked up one by one again.
class ResultBundle {
 public:
  ResultBundle(Engine& engine, const Problem& problem, const Program& program);

  /// Judges the test at this place, as judge_test does. Threads may ask for different tests at
  /// once.
  TestResult judge(std::size_t index);
  /// Stores the bundle if it has gained anything.
  void save();

 private:
  /// Empty if a test cannot be read. That is an error only for a program that needs the test.
  std::optional<Digest> current_key() const;

  Engine& engine_;
  const Problem& problem_;
  const Program& program_;
  std::optional<Digest> key_;
  /// The results, encoded as the store keeps them. Empty for a test that has not been judged.
  std::vector<std::string> results_;
  std::atomic<bool> has_changed_ = false;
};

}  // namespace judge::engine
