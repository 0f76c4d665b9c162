// The keys of problem.yaml that say where a problem comes from. Judging reads none of them.

#include <algorithm>
#include <chrono>
#include <string>

#include "authoring/verify/parts.hpp"
#include "base/strings.hpp"
#include "base/yaml/yaml.hpp"

namespace judge::authoring::verifying {
namespace {

/// People or sources: one or a list, each a text or a map with a name.
void check_named(const Yaml& value, std::string_view keys) {
  if (!value) return;
  if (value.is_list() && value.items().empty()) {
    value.fail("this list is empty", "Add a name, or remove the key.");
  }
  for (const Yaml& item : value.is_list() ? value.items() : std::vector{value}) {
    if (item.is_map()) item.allow_keys(split_words(keys));
    const Yaml name = item.is_map() ? item.required("name") : item;
    if (trim(name.text()).empty()) name.fail("this name is empty", "Write it, or remove it.");
  }
}

void check_credits(const Yaml& credits) {
  constexpr std::string_view of_person = "name email orcid kattis";
  if (credits.is_list()) {
    credits.fail("credits are one name or a map", "Write 'credits: {authors: [...]}'.");
  }
  if (!credits.is_map()) return;
  credits.allow_keys(
      split_words("authors contributors testers translators packagers acknowledgements"));
  for (const auto& [role, people] : credits.entries()) {
    if (role.text() != "translators") {
      check_named(people, of_person);
      continue;
    }
    for (const Yaml::Entry& language : people.entries()) check_named(language.value, of_person);
  }
}

bool is_utc_moment(const std::string& text) {
  std::string shape = text;
  std::ranges::replace_if(shape, is_digit, '0');
  const bool has_time = shape == "0000-00-00T00:00:00Z";
  if (!has_time && shape != "0000-00-00") return false;
  const auto part = [&](size_t at) { return static_cast<unsigned>(std::stoi(text.substr(at, 2))); };
  const std::chrono::year_month_day date{std::chrono::year(std::stoi(text)),
                                         std::chrono::month(part(5)), std::chrono::day(part(8))};
  return date.ok() && (!has_time || (part(11) < 24 && part(14) < 60 && part(17) < 60));
}

}  // namespace

void check_origin(const Problem& problem, const Yaml& yaml, Verification& found) {
  if (problem.format != package::Format::icpc_2025) return;
  found.attempt([&] { check_credits(yaml["credits"]); });
  found.attempt([&] { check_named(yaml["source"], "name url"); });
  if (const Yaml until = yaml["embargo_until"];
      until && !(until.is_scalar() && is_utc_moment(until.text()))) {
    found.add_error({until.where(), "this is not a date",
                     "Write one such as 2027-01-31, or 2027-01-31T18:00:00Z in UTC."});
  }
}

}  // namespace judge::authoring::verifying
