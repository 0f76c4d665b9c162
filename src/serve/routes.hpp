#pragma once

/// The web site of `judge serve`. It turns each request into a call of src/app/online, and the
/// answer into a page. It decides who is asking, and nothing about marks, deadlines or secret
/// tests.
///
/// It listens on one TCP port, handles SIGINT and SIGTERM, and notes when each request arrived. It
/// reaches files and programs only through src/app, and prints nothing itself.

#include <span>

#include "app/online/staff_desk.hpp"
#include "app/online/student_desk.hpp"
#include "serve/http/forms.hpp"

namespace judge::serve {

class Gate;

/// A request that has found its route, from someone who has signed in if the route needs that.
struct Call {
  app::Service& service;
  Gate& gate;
  const Request& request;
  /// The segment of the path that stands where the route's pattern has a star.
  std::string subject;
  Form query;
  Form form;
  /// Empty only on a route that is for anybody.
  std::optional<app::Account> person;
  /// What a form must send back as `token`. Empty without a session.
  std::string token;

  const app::Account& account() const { return person.value(); }
  app::StaffDesk staff_desk() const { return {service, account()}; }
  /// The subject as a number. Throws a Refusal if it is not one.
  std::int64_t number() const;
  app::ProblemName problem() const { return {subject, query.field("assignment")}; }
};

enum class Audience { anybody, members };

struct Route {
  std::string_view method;
  /// Such as "/submissions/*/files".
  std::string_view pattern;
  Audience audience;
  Response (*answer)(const Call&);
};

/// All that the site answers.
std::span<const Route> routes();

Response show_asset(const Call& call);

Response follow_link(const Call& call);
Response take_code(const Call& call);
Response take_sign_out(const Call& call);

Response show_home(const Call& call);
Response show_problem(const Call& call);
Response show_problem_file(const Call& call);
Response take_draft(const Call& call);
Response take_trial(const Call& call);
Response take_submission(const Call& call);
Response show_submission(const Call& call);
Response show_submission_files(const Call& call);

Response take_api_submission(const Call& call);
Response show_api_submission(const Call& call);

Response show_class(const Call& call);
Response show_marks(const Call& call);
Response show_student(const Call& call);
Response take_reissue(const Call& call);
Response take_rejudge(const Call& call);

}  // namespace judge::serve
