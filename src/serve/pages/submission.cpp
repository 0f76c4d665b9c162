// One attempt, as a page and for programs.

#include <fmt/core.h>

#include "report/html/pages.hpp"
#include "report/words.hpp"
#include "serve/pages/frame.hpp"

namespace judge::serve {
namespace {

Json api_values(const app::AttemptLine& line) {
  constexpr std::string_view statuses[] = {"queued", "judging", "done"};
  const classroom::Attempt& attempt = line.attempt;
  return {{"id", attempt.number},
          {"problem", attempt.problem},
          {"assignment", report::text_or_null(attempt.assignment)},
          {"time", report::hand_in_stamp({attempt.time.time_since_epoch()})},
          {"sha256", attempt.hash},
          {"status", statuses[static_cast<int>(line.status)]},
          {"feedback", course::feedback_names()[static_cast<size_t>(line.feedback)]},
          {"verdict", report::json_verdict(line.verdict)},
          {"score", report::json_score(line.score)}};
}

}  // namespace

Response show_submission(const Call& call) {
  const app::AttemptReport report = app::report_on(call.service, call.account(), call.number());
  const app::AttemptLine& line = report.line;
  const course::Opening& opening = report.standing.window.opening;
  const bool is_staff = call.account().is_staff;
  const bool is_open =
      line.status != app::Status::done || report.is_being_explained || report.is_outdated;
  Json values = standing_values(report.standing);
  values.update({{"this", line_values(line, report.standing.served->entry.points, opening.zone)},
                 {"received", time_in_words(line.attempt.time, opening.zone)},
                 {"hash", line.attempt.hash},
                 {"owner", is_staff ? report.owner.name : ""},
                 {"owner_href", fmt::format("/staff/people/{}", report.owner.number)},
                 {"is_being_explained", report.is_being_explained},
                 {"is_accepted", is_staff && line.verdict == Verdict::ac},
                 {"is_outdated", report.is_outdated},
                 {"shows_only_samples", line.feedback == course::Feedback::samples},
                 {"shows_nothing", line.feedback == course::Feedback::none},
                 {"why_no_points", report.view ? report::why_no_points(*report.view) : ""},
                 {"work", report.view ? report::work_html(*report.view, is_staff)
                                      : report::source_html(report.source)},
                 {"evidence", report.evidence ? report::evidence_html(*report.evidence) : ""},
                 {"reloads", is_open},
                 {"refresh", is_open ? Json(250) : Json()}});
  return page(call, "submission", fmt::format("Submission {}", line.attempt.number),
              std::move(values));
}

Response show_submission_files(const Call& call) {
  return attachment(app::sent_work(call.service, call.account(), call.number()));
}

Response take_api_submission(const Call& call) {
  const std::string name = call.query.field("filename");
  if (name.empty())
    throw app::Refusal(app::Refusal::Kind::invalid,
                       "Give the name of the file in the address, as in ?filename=sum.c");
  const classroom::Attempt attempt = app::hand_in(call.service, call.account(), call.problem(),
                                                  {{name, call.request.body}}, call.request.time);
  Response response =
      json_answer(202, api_values(app::look_up(call.service, call.account(), attempt.number)));
  response.headers.emplace_back("Location", fmt::format("/api/submissions/{}", attempt.number));
  return response;
}

Response show_api_submission(const Call& call) {
  const app::AttemptLine line = app::look_up(call.service, call.account(), call.number());
  Json values = api_values(line);
  values["diagnosis"] = nullptr;
  values["is_being_explained"] = false;
  if (line.verdict && line.verdict != Verdict::ac) {
    const app::AttemptReport report = app::report_on(call.service, call.account(), call.number());
    if (report.view && report.view->result)
      values["diagnosis"] = report::json_diagnosis(report.view->result->diagnosis);
    values["is_being_explained"] = report.is_being_explained;
  }
  return json_answer(200, values);
}

}  // namespace judge::serve
