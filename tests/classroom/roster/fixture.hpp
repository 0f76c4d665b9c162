#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "classroom/roster/roster.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

/// A class, and the sheets that a teacher gives with it.
class ClassSheets : public testing::Test {
 protected:
  /// Adds students as folders of these names would.
  void hand_in(const std::vector<std::string>& folders) {
    for (const std::string& name : folders) found.students.push_back({.id = name, .name = name});
  }

  classroom::Roster roster(const std::string& bytes, const std::string& encoding = {}) const {
    return classroom::read_roster(scratch.write("sheet.csv", bytes), found, encoding);
  }

  /// Each remark that needs a look, after whom it is about.
  std::vector<std::string> doubts() const {
    std::vector<std::string> lines;
    lines.reserve(found.doubts.size());
    for (const auto& doubt : found.doubts) lines.push_back(doubt.path + ": " + doubt.reason);
    return lines;
  }

  Scratch scratch;
  classroom::Class found;
};

}  // namespace judge::test
