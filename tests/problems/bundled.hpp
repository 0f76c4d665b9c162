#pragma once

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace judge::test {

/// What BundledProblem::check returns for an output that the checker accepts.
inline constexpr const char* accepted = "accepted";

/// The real reference and checker of problems/<id>, whose input is one integer. The engine builds
/// them and runs them in the sandbox.
class BundledProblem {
 public:
  explicit BundledProblem(const std::string& id);
  ~BundledProblem();

  /// What the reference prints.
  std::string solve(std::int64_t input) const;
  /// `accepted`, the checker's message, or "JE: " and the message. The answer file is empty.
  std::string check(std::int64_t input, const std::string& output) const;

  /// Whether the reference prints `expected`, and the checker accepts it.
  testing::AssertionResult solves(std::int64_t input, const std::string& expected) const;
  /// Fails the property unless the checker tells random changes of spacing from all other edits of
  /// `right`, the only right output.
  void assert_rejects_corruptions(std::int64_t input, const std::string& right) const;

 private:
  struct Programs;
  std::unique_ptr<Programs> programs_;
};

/// Both bounds, and every 2^k between them with its neighbours.
std::vector<std::int64_t> edge_values(std::int64_t min, std::int64_t max);

/// A value from min to max, as likely to have few digits as many.
rc::Gen<std::int64_t> any_magnitude(std::int64_t min, std::int64_t max);

}  // namespace judge::test
