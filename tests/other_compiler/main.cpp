// Prints a recipe's inputs as tests.lock lists them. tests/CMakeLists.txt links it with generators
// that another compiler built. Usage: other_compiler GENERATORS_FOLDER

#include <fmt/core.h>

#include <exception>

#include "base/files.hpp"
#include "generators/recipe/cases.hpp"

int main(int argc, char** argv) try {
  using namespace judge;
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  const gen::Recipe recipe = gen::Recipe::load(
      folder / "tests.yaml", gen::Schema::parse(read_file(folder / "input.yaml"), "input.yaml"));
  gen::CaseStream cases(recipe);
  while (const std::optional<gen::Case> test = cases.next()) {
    fmt::print("{}  data/{}.in\n", sha256(test->input).hex(), test->name);
  }
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 2;
}
