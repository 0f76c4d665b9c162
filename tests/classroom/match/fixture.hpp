#pragma once

#include <gmock/gmock.h>

#include "classroom/match/match.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {

/// A course of the problems sum, ex-1 and later, of which the first two are being graded.
class Matching : public testing::Test {
 protected:
  Matching() {
    course.languages = language::load_languages(Yaml::parse("", ""));
    course.problems = {{.id = "sum"}, {.id = "ex-1"}, {.id = "later"}};
    graded = {course.problems[0], course.problems[1]};
  }

  classroom::FileNames names() const { return {course, graded, libraries}; }

  classroom::Upload upload(const std::vector<File>& files) {
    classroom::Upload made;
    for (const File& file : files) {
      classroom::Item& item = made.items.emplace_back();
      item.path = file.name;
      item.shown = "ada/" + file.name;
      item.content->file = scratch_.write(std::to_string(++files_written_), file.content);
      item.content->size = {file.content.size()};
    }
    return made;
  }

  /// Returns the candidates for sum. The remarks are in `found`.
  std::vector<classroom::HandIn> match_uploads(std::vector<classroom::Upload> uploads) {
    found = {};
    found.students = {
        classroom::match_portfolio({.uploads = std::move(uploads)}, names(),
                                   {.any_source = graded.size() == 1, .choices = choices}, found)};
    return found.students[0].candidates[0];
  }
  std::vector<classroom::HandIn> match(const std::vector<File>& files) {
    return match_uploads({upload(files)});
  }

  /// Each candidate as the names of its files: "sum.c util.h".
  std::vector<std::string> programs(const std::vector<File>& files) {
    std::vector<std::string> all;
    for (const classroom::HandIn& hand_in : match(files)) {
      std::string& listed = all.emplace_back();
      for (const File& file : hand_in.read().files)
        listed += (listed.empty() ? "" : " ") + file.name;
    }
    return all;
  }

  static std::vector<std::string> lines_of(const auto& remarks) {
    std::vector<std::string> lines;
    lines.reserve(remarks.size());
    for (const auto& each : remarks) lines.push_back(each.path + ": " + each.reason);
    return lines;
  }

  const std::string c_main = "int main() { return plus(1, 2); }\n";
  Course course;
  std::vector<CourseProblem> graded;
  std::set<size_t> libraries;
  classroom::Class found;
  std::vector<classroom::FileChoice> choices;

 private:
  Scratch scratch_;
  int files_written_ = 0;
};

}  // namespace judge::test
