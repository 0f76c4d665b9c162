#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace judge::package {

/// What a file's name and folders say about its part in a test.
struct TestFileName {
  /// A name such as "3" or "3.txt" is `perhaps_input`. It counts as an input only if an answer such
  /// as "3.ans" has no other.
  enum class Role { none, perhaps_input, input, answer };

  Role role = Role::none;
  /// The test's name, without the words that tell input from answer: "sum3" for "input/sum3.txt".
  std::string test;
};

TestFileName read_test_file_name(const fs::path& relative);

/// An input whose name is the letter i and a number, such as "I.3" or "i3". Its `test` is "3", and
/// its `answer` is "o.3" or "o3".
struct LetteredInput {
  std::string test;
  std::string answer;
};
std::optional<LetteredInput> as_lettered_input(const fs::path& test);

/// Whether the file is numbered as tests are, and is no program, document or picture.
bool may_be_test_data(const fs::path& file);

/// What the answer of this input would usually be called.
std::string answer_name_for(const fs::path& input);

}  // namespace judge::package
