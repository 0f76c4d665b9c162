#include "cli/grade_feedback.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/class_stress.hpp"
#include "report/html/pages.hpp"
#include "report/json/gradescope.hpp"
#include "report/text/progress.hpp"

namespace judge::cli {

void GradeFeedback::add_to(Command& command) {
  command.arguments.insert(
      command.arguments.end(),
      {{"--stress", &wants_stress_, "Find each program's smallest failing input; no mark changes"},
       {"--stress-runs", &stress_runs_,
        "How many inputs --stress tries on each program (default: 200)", "N"},
       {"--gradescope-results", &gradescope_results_,
        "For a class of one, also write Gradescope's results.json", "FILE"}});
}

std::size_t GradeFeedback::stress_runs() const {
  constexpr size_t usual_runs = 200;
  if (stress_runs_.empty()) return usual_runs;
  if (!wants_stress_) throw Error("--stress-runs needs --stress", "Add it, or leave both out.");
  if (const auto runs = parse_integer(stress_runs_); runs && *runs > 0)
    return static_cast<size_t>(*runs);
  throw Error(fmt::format("--stress-runs cannot be '{}'", printable_line(stress_runs_)),
              "Give a whole number above 0.");
}

void GradeFeedback::check(const classroom::Class& students) const {
  stress_runs();
  if (gradescope_results_.empty() || students.students.size() == 1) return;
  throw Error(fmt::format("Gradescope's results are for one student, but there are {}",
                          students.students.size()),
              "Grade a folder that holds one student's folder.");
}

std::vector<std::string> GradeFeedback::stress(
    Session& session, const std::vector<Problem>& problems,
    std::vector<classroom::Candidate>& candidates) const {
  if (!wants_stress_) return {};
  report::Progress progress("Stress-testing", 0);
  return classroom::stress_candidates(session.engine(), problems, stress_runs(), candidates,
                                      progress.updater());
}

std::string GradeFeedback::write(Session& session, const Grading& grades,
                                 const fs::path& out) const {
  const std::vector<Language>& languages = session.course().languages;
  report::write_pages(grades, languages, out, session.engine().workers);
  if (!gradescope_results_.empty()) {
    write_file(gradescope_results_, report::gradescope_results(grades, languages));
  }
  return printable(fmt::format("The class page is {}, and each student's page is in {}/.\n",
                               display_path(out / report::class_page_file),
                               display_path(out / report::student_pages_folder)));
}

}  // namespace judge::cli
