#include "report/text/doctor.hpp"

#include "cli/session.hpp"

namespace judge::cli {

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Check this host's sandbox, languages, timing and limits",
          .example = "judge doctor",
          .run = [](Session& session) {
            const engine::Diagnosis diagnosis =
                engine::diagnose(session.course(), session.engine_options());
            print(session.wants_json() ? report::diagnosis_json(diagnosis)
                                       : report::render_diagnosis(diagnosis, session.style()));
            return diagnosis.can_grade() ? ExitStatus::all_is_well : ExitStatus::error;
          }};
}

}  // namespace judge::cli
