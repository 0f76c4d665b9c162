#include "tests/support/saved_forms.hpp"

#include <gmock/gmock.h>

#include "generators/recipe/cases.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

class SavedSchema : public testing::Test {
 protected:
  std::string inputs(const std::string& schema_text, const std::string& recipe_text) const {
    const gen::Recipe recipe = gen::Recipe::load(
        scratch.write("tests.yaml", recipe_text),
        gen::Schema::parse(read_typed_file(scratch.write("input.yaml", schema_text)),
                           "input.yaml"));
    gen::CaseStream cases(recipe);
    std::string all;
    while (const auto test = cases.next()) all += test->input;
    return all;
  }

  const std::string schema = "# Entrée\ninput:\n  - x: {real: 0.5..2.25}\n";
  const std::string recipe =
      "# Données\ncases:\n  - random: 3\n    name: few\n    bounds:\n      x: ..1.5\n";
  Scratch scratch;
};

TEST_F(SavedSchema, GivesTheSameInputsHoweverItAndItsRecipeWereSaved) {
  const std::string expected = inputs(schema, recipe);
  EXPECT_EQ(split_lines(expected).size(), 3U);
  for (const std::string& form : saved_forms(schema)) EXPECT_EQ(inputs(form, recipe), expected);
  for (const std::string& form : saved_forms(recipe)) EXPECT_EQ(inputs(schema, form), expected);
}

TEST_F(SavedSchema, ACommaThatMayMeanARangeOrAGroupOfDigitsIsRefused) {
  for (const std::string bounds : {"0,100", "-1,1", "\"0,1\""}) {
    EXPECT_THAT(error_of([&] { inputs("input:\n  - x: {real: " + bounds + "}\n", recipe); }),
                testing::HasSubstr("may be a range or one number"));
  }
  EXPECT_THAT(error_of([&] { inputs(schema, replace_all(recipe, "..1.5", "1,2")); }),
              testing::HasSubstr("may be a range or one number"));
  EXPECT_THAT(error_of([&] { inputs("input:\n  - x: {real: 0..1,0000}\n", recipe); }),
              testing::HasSubstr("YAML splits this value at the comma"));
}

TEST_F(SavedSchema, ARealMayHaveDecimalCommas) {
  const std::string expected = inputs(schema, recipe);
  EXPECT_EQ(inputs("input:\n  - x: {real: 0,5..2,25}\n", recipe), expected);
  EXPECT_EQ(inputs("input:\n  - x:\n      real: 0,5..2,25\n", recipe), expected);
  EXPECT_EQ(inputs(schema, replace_all(recipe, "1.5", "1,5")), expected);
  EXPECT_THAT(error_of([&] { inputs("input:\n  - x: {string: 0,1, length: 3}\n", recipe); }),
              testing::HasSubstr("input.yaml:2:17: YAML splits this value at the comma"));
}

}  // namespace
}  // namespace judge::test
