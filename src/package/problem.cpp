#include "package/problem.hpp"

#include <algorithm>
#include <cstdint>

#include "base/strings.hpp"
#include "language/language.hpp"
#include "language/outline.hpp"
#include "package/tree.hpp"

namespace judge::package {

bool Test::is_in(std::string_view group_or_folder) const {
  const size_t size = group_or_folder.size();
  return group == group_or_folder ||
         (name.size() > size && name[size] == '/' && name.starts_with(group_or_folder));
}

bool is_driver(const File& source) {
  if (language::is_header_file(source.name)) return false;
  const std::string name = to_lower(fs::path(source.name).replace_extension().native());
  return name == "main" || name == "__main__" || language::outline_of(source).defines_main;
}

const FiledSolution* Problem::reference() const {
  const FiledSolution* accepted = nullptr;
  for (const FiledSolution& solution : solutions) {
    if (solution.is_model) return &solution;
    if (accepted == nullptr && solution.folder == "accepted") accepted = &solution;
  }
  return accepted;
}

void Problem::make_room_for(const fs::path& answer) {
  std::error_code unknown;
  const std::uintmax_t size = fs::file_size(answer, unknown);
  if (!unknown) limits.output = std::max(limits.output, Bytes{2 * size});
}

bool Problem::expects_messages() const {
  return std::ranges::any_of(solutions, [](const FiledSolution& solution) {
    return std::ranges::any_of(solution.expectations,
                               [](const Expectation& rule) { return !rule.message.empty(); });
  });
}

bool Problem::has_secret_tests() const { return !std::ranges::all_of(tests, &Test::is_sample); }

bool Problem::takes_libraries() const {
  return unit_tests || std::ranges::any_of(included, [](const auto& folder) {
           return std::ranges::any_of(folder.second, is_driver);
         });
}

fs::path lock_path_of(const Problem& problem) {
  PackageTree(problem.folder).find(lock_file);
  return problem.folder / lock_file;
}

}  // namespace judge::package
