#pragma once

#include "engine/result.hpp"
#include "engine/submission/sources.hpp"
#include "sandbox/level.hpp"

namespace judge::engine {

/// A right program fails if it needs something that the sandbox refuses, such as a semaphore at the
/// landlock level. If a rejected program seems to need such a thing, this adds a note and a doubt.
/// The evidence is text that the student controls, so it never changes the verdict or the score.
void note_refusals(const Sources& sources, sandbox::Level level, SubmissionResult& result);

}  // namespace judge::engine
