#pragma once

namespace judge::cli {

/// Makes Ctrl-C erase the progress line and say what happened, before the signal ends the process.
/// `can_resume` is for commands whose work so far is stored.
void announce_interruption(bool can_resume);

}  // namespace judge::cli
