#pragma once

#include <string>
#include <vector>

#include "engine/result.hpp"

namespace judge::classroom {

/// A submission's test results in a tenth of their size: a large class has a million.
class PackedTests {
 public:
  PackedTests() = default;
  explicit PackedTests(const std::vector<TestResult>& tests);

  std::vector<TestResult> unpack() const;

  static void fields(auto& self, auto& each) { each(self.bytes_); }

 private:
  std::string bytes_;
};

}  // namespace judge::classroom
