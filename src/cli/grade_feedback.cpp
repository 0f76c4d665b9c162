#include "cli/grade_feedback.hpp"

#include <fmt/core.h>

#include "base/display.hpp"
#include "classroom/class_stress.hpp"
#include "report/gradescope.hpp"
#include "report/pages.hpp"
#include "report/progress.hpp"

namespace judge::cli {

void GradeFeedback::add_to(Command& command) {
  command.arguments.insert(
      command.arguments.end(),
      {{"--stress", &wants_stress_, "Find each program's smallest failing input; no mark changes"},
       {"--stress-time", &stress_time_, "How long --stress searches for each program (default: 3s)",
        "TIME"},
       {"--gradescope-results", &gradescope_results_,
        "For a class of one, also write Gradescope's results.json", "FILE"}});
}

Duration GradeFeedback::search_time() const {
  if (stress_time_.empty()) return std::chrono::seconds(3);
  if (!wants_stress_) throw Error("--stress-time needs --stress", "Add it, or leave both out.");
  const std::optional<Duration> time = parse_duration(stress_time_);
  if (time && *time > Duration::zero()) return *time;
  throw Error(fmt::format("--stress-time cannot be '{}'", printable_line(stress_time_)),
              "Give a time with its unit, such as 10s.");
}

void GradeFeedback::check(const fs::path& out) const {
  search_time();
  require_room_for_pages(out);
}

void GradeFeedback::stress(Session& session, const std::vector<Problem>& problems,
                           ClassGrades& grades) const {
  if (!wants_stress_) return;
  Progress progress("Stress-testing", 0);
  stress_class(session.engine(), problems, search_time(), grades,
               [&](size_t done, size_t total) { progress.update(done, total); });
}

std::string GradeFeedback::write(Session& session, const ClassGrades& grades,
                                 const fs::path& out) const {
  const std::vector<Language>& languages = session.course().languages;
  write_pages(grades, languages, out, session.engine().workers);
  if (!gradescope_results_.empty()) {
    write_file(gradescope_results_, gradescope_results(grades, languages));
  }
  return printable(fmt::format("The class page is {}, and each student's page is in {}/.\n",
                               display_path(out / class_page_file),
                               display_path(out / student_pages_folder)));
}

}  // namespace judge::cli
