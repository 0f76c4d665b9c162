#pragma once

#include <string>

#include "authoring/mutate/mutate.hpp"
#include "report/style.hpp"

namespace judge {

/// `fix_command` is suggested, unless it is empty, if holes are left.
std::string render_mutation(const MutationResult& result, const std::string& fix_command,
                            const Style& style);
std::string mutation_json(const MutationResult& result);

}  // namespace judge
