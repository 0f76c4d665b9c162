#include "engine/unit/own_test.hpp"

#include <memory>

#include "engine/submission/sources.hpp"
#include "language/java.hpp"

namespace judge::engine {

File test_to_start_from(const package::UnitTests& tests) {
  return tests.sample.files.empty() ? File() : tests.sample.files.front();
}

Problem with_own_test(Problem problem, const std::vector<Language>& languages,
                      const std::string& source) {
  package::UnitTests tests = *problem.unit_tests;
  const Language& language = *language::find_language(languages, tests.framework.language);
  fs::path name = test_to_start_from(tests).name;
  if (name.empty()) name = "test_own" + language.extensions.front();
  if (language.java_classes)
    name.replace_filename(language::java_file_stem(source, name.stem()) + ".java");
  put_over(tests.sample.files, {name, source});
  tests.sample.tests = {name};
  tests.secret = {tests.secret.name};
  tests.reference.clear();
  tests.digest = Hasher().add(tests.digest).add("own test").add(source).finish();
  problem.unit_tests = std::make_shared<package::UnitTests>(std::move(tests));
  problem.tests.clear();
  return problem;
}

}  // namespace judge::engine
