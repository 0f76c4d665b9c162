#pragma once

#include "sandbox/protocol.hpp"
#include "sandbox/supervisor/jail.hpp"

namespace judge::supervisor {

/// Installs the seccomp filter, then carries out orders until judge has gone.
void serve(const sandbox::protocol::Setup& setup, Jail& jail);

}  // namespace judge::supervisor
