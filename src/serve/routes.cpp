#include "serve/routes.hpp"

#include "base/units.hpp"

namespace judge::serve {

std::int64_t Call::number() const {
  const std::optional<std::int64_t> value = parse_integer(subject);
  if (!value) throw app::Refusal::not_found();
  return *value;
}

std::span<const Route> routes() {
  static constexpr Route all[] = {
      {"GET", "/", Audience::anybody, show_home},
      {"GET", "/assets/*", Audience::anybody, show_asset},
      {"GET", "/login/*", Audience::anybody, follow_link},
      {"POST", "/login", Audience::anybody, take_code},
      {"POST", "/logout", Audience::members, take_sign_out},
      {"GET", "/problems/*", Audience::members, show_problem},
      {"GET", "/problems/*/file", Audience::members, show_problem_file},
      {"POST", "/problems/*/draft", Audience::members, take_draft},
      {"POST", "/problems/*/trial", Audience::members, take_trial},
      {"POST", "/problems/*/submissions", Audience::members, take_submission},
      {"GET", "/submissions/*", Audience::members, show_submission},
      {"GET", "/submissions/*/files", Audience::members, show_submission_files},
      {"POST", "/api/problems/*/submissions", Audience::members, take_api_submission},
      {"GET", "/api/submissions/*", Audience::members, show_api_submission},
      {"GET", "/staff", Audience::members, show_class},
      {"GET", "/staff/marks.csv", Audience::members, show_marks},
      {"GET", "/staff/people/*", Audience::members, show_student},
      {"POST", "/staff/people/*/link", Audience::members, take_reissue},
      {"POST", "/staff/problems/*/rejudge", Audience::members, take_rejudge},
  };
  return all;
}

}  // namespace judge::serve
