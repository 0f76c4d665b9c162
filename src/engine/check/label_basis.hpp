#pragma once

#include <vector>

#include "base/hash.hpp"
#include "checker/labels/answer_words.hpp"
#include "engine/store/test_data.hpp"
#include "package/problem.hpp"

namespace judge::engine {

/// What a problem offers for learning a program's prompts and labels. It is the same whichever
/// tests are then judged, and in whatever order.
struct LabelBasis {
  /// A few small tests, with different answers as far as there are any.
  std::vector<Test> tests;
  checker::AnswerWords answer_words;
  /// Of both.
  Digest digest;
};

LabelBasis find_label_basis(TestData& data, const Problem& problem);

}  // namespace judge::engine
