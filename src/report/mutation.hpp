#pragma once

#include <string>

#include "engine/mutate.hpp"
#include "report/style.hpp"

namespace judge {

/// `fix_command` is suggested if holes are left and nothing was added.
std::string render_mutation(const MutationResult& result, const std::string& fix_command,
                            const Style& style);
std::string mutation_json(const MutationResult& result);

}  // namespace judge
