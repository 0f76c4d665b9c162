#pragma once

/// What all the site's answers have in common.

#include "report/json/builder.hpp"
#include "serve/routes.hpp"

namespace judge::serve {

using report::Json;

/// Fills in the template of this name, inside the frame that every page has.
Response page(const Call& call, const std::string& name, const std::string& title,
              Json values = Json::object());
/// A page, or JSON for a request to the API.
Response refusal_page(const Call& call, unsigned status, const std::string& why);
Response redirect(const std::string& address);
Response json_answer(unsigned status, const Json& keys);
/// The browser saves it, and never shows it.
Response attachment(const File& file);

/// Such as "/problems/sum/draft?assignment=week1". `more` is "/draft" there.
std::string problem_address(const app::ProblemName& problem, const std::string& more = "");
std::string submission_address(std::int64_t number);

/// "2026-10-31 20:00 (Europe/Berlin)"
std::string time_in_words(course::Instant time, const course::Zone& zone);

/// The values that the "outcome" partial shows.
Json line_values(const app::AttemptLine& line, double points, const course::Zone& zone);
/// A person's deadline, attempts and mark for a problem.
Json standing_values(const app::Standing& standing);

}  // namespace judge::serve
