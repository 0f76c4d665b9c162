#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "engine/result.hpp"

namespace judge::classroom {

/// What `grade --stress` found out about one submission. It never changes a mark.
struct StressFinding {
  /// AC when no failing input was found, and JE when the search itself failed.
  Verdict verdict = Verdict::ac;
  /// The rule that broke, or the cause of JE. One printable line.
  std::string message;
  std::uint64_t runs = 0;
  std::uint64_t seed = 0;

  engine::Evidence evidence;
  std::vector<std::string> args;
  /// Of the whole input, since the evidence may be cut.
  Digest input;
  /// Shrinking came to its end.
  bool is_minimal = false;
  /// Shrinking ran out of its budget, and may get further another time. Such a finding is not
  /// stored.
  bool is_cut_short = false;
  /// It may give a secret test away, and so is for the teacher alone.
  bool is_secret = false;

  bool has_counterexample() const { return verdict != Verdict::ac && verdict != Verdict::je; }

  static void fields(auto& self, auto& each) {
    each(self.verdict, self.message, self.runs, self.seed);
    each(self.evidence);
    each(self.args, self.input, self.is_minimal, self.is_secret);
  }
};

}  // namespace judge::classroom
