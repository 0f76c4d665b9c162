#include <algorithm>

#include "base/strings.hpp"
#include "package/loaders.hpp"

namespace judge::package {
namespace {

constexpr const char* testlib_header = "testlib.h";

std::optional<fs::path> find_testlib(PackageTree& tree, std::vector<fs::path> folders) {
  for (const fs::path folder : {"", "files", "testdata"}) {
    const auto own = tree.find(folder / testlib_header);
    if (own && !own->is_folder) return own->path;
  }
  folders.insert(folders.end(), {"/usr/local/include", "/usr/local/include/testlib", "/usr/include",
                                 "/usr/include/testlib"});
  for (const fs::path& folder : folders) {
    if (file_exists(folder / testlib_header)) return folder / testlib_header;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<std::string>> flags_of_stock_checker(std::string_view name) {
  using Flags = std::vector<std::string>;
  // testlib accepts only one spelling of an integer, so comparing tokens is the same as comparing
  // values.
  if (contains(split_words("wcmp ncmp icmp hcmp"), name)) return Flags{"case_sensitive"};
  if (name == "yesno" || name == "nyesno") return Flags{};
  if (name == "rcmp4") return Flags{"float_tolerance", "1e-4"};
  if (name == "rcmp6" || name == "dcmp") return Flags{"float_tolerance", "1e-6"};
  if (name == "rcmp9") return Flags{"float_tolerance", "1e-9"};
  if (name == "rcmp" || name == "acmp") return Flags{"float_absolute_tolerance", "1.5e-6"};
  if (name == "rncmp") return Flags{"float_absolute_tolerance", "1.5e-5"};
  return std::nullopt;
}

void provide_testlib(PackageTree& tree, std::vector<fs::path> other_folders, Problem& problem) {
  const std::optional<fs::path> header = find_testlib(tree, std::move(other_folders));
  if (!header) return;
  const auto offer = [&](ProgramSource& program) {
    const auto is_header = [](const fs::path& file) { return file.filename() == testlib_header; };
    if (std::ranges::none_of(program.resources, is_header)) program.resources.push_back(*header);
  };
  if (problem.checker) offer(*problem.checker);
  if (problem.interactor) offer(*problem.interactor);
  for (ProgramSource& validator : problem.input_validators) offer(validator);
  for (ProgramSource& generator : problem.generators) offer(generator);
}

}  // namespace judge::package
