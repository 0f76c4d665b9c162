// One person's assignments, for them and for the staff.

#include <fmt/core.h>

#include "serve/pages/frame.hpp"

namespace judge::serve {
namespace {

Json assignment_values(const app::AssignmentView& view) {
  Json problems = report::json_list(view.problems, standing_values);
  Json values = problems.empty() ? Json::object() : problems.front();
  // An extension may be for only one of the problems.
  for (Json& problem : problems)
    problem["own_due"] = problem["due"] == values["due"] ? "" : problem["due"];
  values.update({{"name", view.name},
                 {"opens", view.opens ? time_in_words(*view.opens, view.zone) : ""},
                 {"has_problems", !problems.empty()},
                 {"problems", std::move(problems)}});
  return values;
}

Json assignments_values(const Call& call, const app::Account& owner) {
  Json assignments = report::json_list(app::assignments_of(call.service, owner, call.account()),
                                       assignment_values);
  bool is_waiting = false;
  for (const Json& assignment : assignments) {
    for (const Json& problem : assignment["problems"])
      is_waiting = is_waiting || problem["is_waiting"];
  }
  return {{"assignments", std::move(assignments)}, {"refresh", is_waiting ? 1000 : 30'000}};
}

Response student_page(const Call& call, const std::string& new_link) {
  const app::Account student = call.staff_desk().account(call.number());
  Json values = assignments_values(call, student);
  values.update({{"student", student.name},
                 {"id", student.id == student.name ? "" : student.id},
                 {"email", student.email == student.id ? "" : student.email},
                 {"is_removed", !student.is_active},
                 {"link_href", fmt::format("/staff/people/{}/link", student.number)},
                 {"new_link", new_link}});
  return page(call, "student", student.name, std::move(values));
}

}  // namespace

Response show_home(const Call& call) {
  if (!call.person) return page(call, "sign_in", "Sign in");
  return page(call, "home", "Assignments", assignments_values(call, call.account()));
}

Response show_student(const Call& call) { return student_page(call, ""); }

Response take_reissue(const Call& call) {
  return student_page(call, call.staff_desk().reissue_link(call.number()));
}

}  // namespace judge::serve
