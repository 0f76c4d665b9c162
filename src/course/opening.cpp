#include "course/opening.hpp"

#include <algorithm>

#include "base/strings.hpp"

namespace judge::course {
namespace {

Feedback read_feedback(const Yaml& value) {
  const std::vector<std::string> names = feedback_names();
  const auto found = std::ranges::find(names, to_lower(value.text()));
  if (found == names.end()) value.fail("unknown kind of feedback", suggest(value.text(), names));
  return static_cast<Feedback>(found - names.begin());
}

}  // namespace

Opening read_opening(const Yaml& assignment, const std::optional<Deadline>& deadline) {
  Opening opening;
  const Yaml zone = assignment["timezone"];
  if (zone) opening.zone = read_zone(zone);
  if (const Yaml opens = assignment["opens"]) {
    opening.opens = read_time(opens, opening.zone, TimeUse::opening);
    if (!zone)
      opens.fail("'opens' needs a time zone", "Add one, such as 'timezone: America/New_York'.");
    if (deadline && opening.opens >= deadline->due)
      opens.fail("this assignment opens only after its deadline", "Give an earlier time.");
  }
  if (const Yaml closes = assignment["closes"]) {
    opening.closes = read_time(closes, opening.zone, TimeUse::deadline);
    if (deadline && opening.closes < deadline->due)
      closes.fail("this assignment closes before it is due", "Give a later time, or remove 'due'.");
  }
  if (const Yaml most = assignment["max_attempts"]) {
    if (most.integer() < 1)
      most.fail("students need at least one attempt", "Write 1 or more, or remove the key.");
    opening.max_attempts = static_cast<size_t>(most.integer());
  }
  if (const Yaml feedback = assignment["feedback"]) opening.feedback = read_feedback(feedback);
  return opening;
}

}  // namespace judge::course
