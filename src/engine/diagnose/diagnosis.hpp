#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge::engine {

/// Where a rejected program goes wrong, as a second run with instruments showed.
struct Diagnosis {
  /// One of the kinds in faults.yaml, such as "out-of-bounds". Empty when nothing was found.
  std::string kind;
  /// A file that was handed in, under its own name, and a line that it has.
  std::string file;
  std::size_t line = 0;
  /// That line as it is written. Printable.
  std::string code;
  /// The test that was run. Empty for a counterexample.
  std::string test;
  /// What happened, with the values, and what to check. Printable.
  std::string message;
  /// The run was on an input that students may not see, and the message may quote it.
  bool is_secret = false;

  explicit operator bool() const { return !kind.empty(); }

  static void fields(auto& self, auto& each) {
    each(self.kind, self.file, self.line, self.code, self.test, self.message, self.is_secret);
  }
};

/// What a student may see of a diagnosis. For a secret input, that is only the place and the fixed
/// wording of its kind.
Diagnosis for_student(Diagnosis diagnosis);

/// A few words for a heading, such as "Index out of range".
std::string title_of(const Diagnosis& diagnosis);

}  // namespace judge::engine

namespace judge {
using engine::Diagnosis;
}  // namespace judge
