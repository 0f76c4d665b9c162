#pragma once

/// The compiler quotes a package's driver, even in a message about the student's own file. So a
/// student gets only those messages that come out the same without the driver, and the text is
/// taken from that second log, which cannot hold a word of the driver.

#include "engine/build/builder.hpp"

namespace judge::engine {

/// Makes the failure and the log fit for the student, and keeps the full log for the teacher.
void hide_driver_in_log(Builder& builder, const Problem& problem, const Sources& sources,
                        Build& build);

}  // namespace judge::engine
