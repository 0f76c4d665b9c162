#pragma once

#include <vector>

#include "base/hash.hpp"
#include "checker/labels/answer_words.hpp"
#include "engine/store/test_data.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// The part of a problem from which a program's prompts and labels are learned. It is the same
/// whichever tests are then judged, and in whatever order.
struct LabelBasis {
  /// A few small tests, with different answers as far as there are any.
  std::vector<Test> tests;
  checker::AnswerWords answer_words;
  /// Covers both the tests and the words.
  Digest digest;
};

LabelBasis find_label_basis(TestData& data, const Problem& problem);

}  // namespace judge::engine
