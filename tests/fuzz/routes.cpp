// The bytes are the address of a request, which is matched against patterns of each shape.

#include "base/strings.hpp"
#include "base/units.hpp"
#include "serve/http/forms.hpp"
#include "tests/fuzz/targets.hpp"

namespace judge::fuzz {

void routes(std::string_view bytes) {
  const std::string target(bytes);
  if (!target.empty()) {
    require(serve::read_address("/staff/people/" + serve::in_address(target) + "/link")
                    .match("/staff/people/*/link") == target,
            "no subject can lead a link to another route");
  }
  serve::Address address;
  try {
    address = serve::read_address(target);
  } catch (const std::invalid_argument&) {
    // The site answers with the status 400.
    return;
  }
  size_t matches = 0;
  for (const std::string pattern : {"/", "/staff", "/staff/marks.csv", "/login/*", "/problems/*",
                                    "/submissions/*/files", "/api/problems/*/submissions"}) {
    const std::optional<std::string> subject = address.match(pattern);
    if (!subject) continue;
    ++matches;
    require(subject->empty() != contains(pattern, '*'), "each star has a subject");
    const std::string link = replace_all(pattern, "*", serve::in_address(*subject));
    require(serve::read_address(link).segments == address.segments,
            "a route and its subject are the whole path");
    if (const std::optional<std::int64_t> number = parse_integer(*subject)) {
      require(parse_integer(std::to_string(*number)) == number, "a number can be written again");
    }
  }
  require(matches <= 1, "an address has at most one route");
}

}  // namespace judge::fuzz
