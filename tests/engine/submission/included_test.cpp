#include "engine/submission/included.hpp"

#include <gmock/gmock.h>

namespace judge::test {
namespace {

/// The name that the submission's file gets beside this driver, in the problem "median".
std::string name_beside(const File& driver, std::vector<File> files) {
  const std::vector<Language> languages = language::load_languages(Yaml::parse("{}", "none"));
  Problem problem;
  problem.id = "median";
  problem.included["default"] = {driver};
  return engine::prepare_solution({.files = std::move(files)}, languages, problem).own_main;
}

TEST(Driver, GetsTheSolutionUnderTheNameOfTheModuleThatItImports) {
  const File driver{"__main__.py", "import sys, json\nfrom solution import median, mean\n"};
  for (const char* name :
       {"hw3.py", "median.py", "mean.py", "json.py", "a.py3", "src/solution.py", "__main__.py"}) {
    EXPECT_EQ(name_beside(driver, {{name, "x = 1\n"}}), "solution.py") << name;
  }
  EXPECT_EQ(name_beside({"main.py", "from median import solution\n"}, {{"a.py", "x = 1\n"}}),
            "median.py");
  EXPECT_EQ(name_beside({"main.py", "import stats as solution\n"}, {{"stats.py", "x = 1\n"}}),
            "stats.py");
}

TEST(Driver, FindsTheSolutionAmongSeveralFiles) {
  const File driver{"__main__.py", "from solution import median\n"};
  EXPECT_EQ(name_beside(driver, {{"helper.py", "x = 1\n"}, {"median.py", "import helper\n"}}),
            "solution.py");
}

TEST(Driver, NamesTheSolutionInEachLanguage) {
  EXPECT_EQ(name_beside({"main.js", "const { median } = require('./solution');\n"},
                        {{"median.js", "x = 1\n"}}),
            "solution.js");
  EXPECT_EQ(name_beside({"main.cpp", "#include \"solution.cpp\"\n"}, {{"median.cc", "int x;\n"}}),
            "solution.cpp");
  EXPECT_EQ(name_beside({"main.rs", "mod solution; use solution::median;\n"},
                        {{"median.rs", "fn f() {}\n"}}),
            "solution.rs");
}

}  // namespace
}  // namespace judge::test
