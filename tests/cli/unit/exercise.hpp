#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

using Verdicts = std::map<std::string, std::string>;

inline Verdicts verdicts_of(const Json& result) {
  Verdicts verdicts;
  for (const Json& test : result.at("tests")) verdicts[test["name"]] = test["verdict"];
  return verdicts;
}

inline Json case_named(const Json& result, const std::string& name) {
  for (const Json& test : result.at("tests")) {
    if (test["name"] == name) return test;
  }
  throw std::runtime_error("no case " + name + " in " + result.dump());
}

/// A course with one exercise, "twice", whose files the test writes.
class Exercise : public testing::Test {
 protected:
  Exercise() { write_course("credit: per-test"); }

  void write_course(const std::string& settings, const std::string& more = "") const {
    scratch.write("judge.yaml", "problems:\n  twice: {path: twice, limits: {time: 1s}, " +
                                    settings + "}\n" + more);
  }

  void write_tests(const std::string& name, const std::string& content) const {
    scratch.write("twice/unit_tests/" + name, content);
  }

  void write_reference(const std::string& name, const std::string& content) const {
    scratch.write("twice/submissions/accepted/" + name, content);
  }

  /// One sample case and two secret ones, in two classes.
  void write_python_exercise() const {
    write_reference("twice.py", "def twice(n):\n    return 2 * n\n");
    const std::string start = "import unittest\nfrom twice import twice\n";
    const auto suite = [](const std::string& name, const std::string& arguments) {
      return "class " + name + "(unittest.TestCase):\n    def test_it(self):\n" +
             "        self.assertEqual(" + arguments + ")\n";
    };
    write_tests("sample/test_open.py", start + suite("One", "twice(1), 2"));
    write_tests("secret/test_hidden.py", start + "# SECRET_MARKER\n" +
                                             suite("Small", "twice(2), 4") +
                                             suite("Large", "twice(4000), 8000"));
  }

  CommandResult judge(const std::string& command) const {
    return run_judge(scratch, split_words(command));
  }

  Json judge_work(const std::string& name, const std::string& content) const {
    scratch.write("work/" + name, content);
    const CommandResult run = judge("run twice work --json");
    EXPECT_NE(run.status, 2) << run;
    return run.json();
  }

  /// The results of the class, by student.
  Json grade_class() const {
    const CommandResult run = judge("grade class --json");
    EXPECT_EQ(run.status, 0) << run;
    Json results;
    const Json grading = run.json();
    for (const Json& student : grading.at("students")) {
      results[student["id"].get<std::string>()] = student["problems"]["twice"];
    }
    return results;
  }

  std::string page_of(const std::string& student) const {
    return scratch.read("graded/feedback/" + student + ".html");
  }

  Scratch scratch;
};

}  // namespace judge::test
