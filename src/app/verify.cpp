#include "app/authoring.hpp"
#include "export/statement/images.hpp"
#include "package/load.hpp"

namespace judge::app {

authoring::Verification verify(Workspace& workspace, const CourseProblem& entry,
                               const OnStep& on_step) {
  const auto load = [&] {
    return package::load_problem(entry, workspace.course(), package::SecretTests::unless_generated);
  };
  return authoring::verify(workspace.engine(),
                           {.id = entry.id,
                            .load = load,
                            .open = [&] { return workspace.open_problem(entry, on_step); },
                            .review_statements = exporting::missing_images,
                            .on_progress = on_step("Verifying " + entry.id)});
}

}  // namespace judge::app
