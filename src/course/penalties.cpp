#include "course/penalties.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"

namespace judge::course {

Penalties read_penalties(const Yaml& map, Penalties otherwise) {
  const Yaml stated = map["penalties"];
  if (stated && !stated.is_map()) {
    stated.fail("'penalties' must say which fault costs how much",
                "Write it as in: penalties: {memory_errors: 10%}");
  }
  stated.allow_keys({"memory_errors"});
  if (const Yaml share = stated["memory_errors"]) otherwise.memory_errors = read_percentage(share);
  return otherwise;
}

// The percent sign is required, since a bare 10 could mean points and 0.1 could mean a tenth.
double read_percentage(const Yaml& value) {
  const std::string_view text = trim(value.text());
  const double percent =
      text.ends_with('%') ? parse_number(text.substr(0, text.size() - 1)).value_or(-1) : -1;
  if (percent < 0 || percent > 100) {
    value.fail(fmt::format("'{}' is not a percentage", printable_line(text, 60)),
               "Write one from 0% to 100%, with its sign.");
  }
  return percent / 100;
}

std::string as_percentage(double share) { return fmt::format("{:.10g}%", share * 100); }

}  // namespace judge::course
