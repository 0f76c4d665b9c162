#pragma once

#include <string_view>

namespace judge::inline base {

enum class Verdict { ac, wa, tle, mle, ole, rte, ce, je };

/// "WA"
constexpr std::string_view to_string(Verdict verdict) {
  constexpr std::string_view codes[] = {"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
  return codes[static_cast<int>(verdict)];
}

/// "wrong answer"
constexpr std::string_view in_words(Verdict verdict) {
  constexpr std::string_view words[] = {"accepted",
                                        "wrong answer",
                                        "time limit exceeded",
                                        "memory limit exceeded",
                                        "output limit exceeded",
                                        "run-time error",
                                        "compile error",
                                        "judge error"};
  return words[static_cast<int>(verdict)];
}

}  // namespace judge::inline base
