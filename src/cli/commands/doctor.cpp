#include "report/text/doctor.hpp"

#include "cli/session.hpp"

namespace judge::cli {

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Check this host's sandbox, languages, timing and limits",
          .example = "judge doctor",
          .run = [](Session& session) {
            const engine::Checkup checkup =
                engine::check_up(session.course(), session.engine_options());
            print(session.wants_json() ? report::checkup_json(checkup)
                                       : report::render_checkup(checkup, session.style()));
            return checkup.can_grade() ? ExitStatus::all_is_well : ExitStatus::error;
          }};
}

}  // namespace judge::cli
