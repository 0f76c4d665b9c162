#pragma once

#include <string>

#include "authoring/mutate/mutate.hpp"
#include "report/style.hpp"

namespace judge::report {

/// `fix_command` is suggested, unless it is empty, if holes are left.
std::string render_mutation(const authoring::MutationResult& result, const std::string& fix_command,
                            const Style& style);
std::string mutation_json(const authoring::MutationResult& result);

}  // namespace judge::report
