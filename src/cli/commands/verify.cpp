#include "authoring/verify/verify.hpp"

#include <memory>

#include "cli/session.hpp"
#include "export/statement/images.hpp"
#include "package/load.hpp"
#include "report/text/authoring/verification.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {
namespace {

authoring::Verification verify_entry(Session& session, const CourseProblem& entry) {
  report::Progress progress("Verifying " + entry.id, 0);
  return authoring::verify(session.engine(), {.id = entry.id,
                                              .load =
                                                  [&] {
                                                    return package::load_problem(
                                                        entry, session.course(),
                                                        package::SecretTests::unless_generated);
                                                  },
                                              .open = [&] { return session.open_problem(entry); },
                                              .review_statements = exporting::missing_images,
                                              .on_progress = progress.updater()});
}

ExitStatus run_verify(Session& session, const std::vector<std::string>& names) {
  const std::vector<CourseProblem> entries = session.problems_named(names, "verify");
  std::vector<authoring::Verification> all;
  ExitStatus status = ExitStatus::all_is_well;
  for (const CourseProblem& entry : entries) {
    const authoring::Verification& found = all.emplace_back(verify_entry(session, entry));
    if (!found.errors.empty()) status = ExitStatus::rejected;
    if (session.wants_json()) continue;
    print(report::render_verification(found, session.style()) + (entries.size() > 1 ? "\n" : ""));
  }
  if (session.wants_json()) {
    print(report::verification_json(all));
  } else if (all.size() > 1) {
    print(report::render_verification_total(all, session.style()));
  }
  return status;
}

}  // namespace

Command verify_command() {
  const auto names = std::make_shared<std::vector<std::string>>();
  return {.name = "verify",
          .summary = "Check a problem's metadata, tests, checker, solutions and time limit",
          .example = "judge verify varlen",
          .arguments = {{"PROBLEM", names.get(),
                         "Ids from judge.yaml, or paths of packages (default: all of the course)"}},
          .run = [names](Session& session) { return run_verify(session, *names); }};
}

}  // namespace judge::cli
