#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "generators/schema/schema.hpp"

namespace judge::gen {

/// The text as a YAML string in double quotes, on one line. Locks hold the hashes of files that are
/// written with this, so it cannot be replaced by yaml-cpp's emitter, which spells a tab or a
/// no-break space differently.
std::string yaml_quoted(std::string_view text);

/// The recipe's text with one more literal case, and every other line as it was. An empty text
/// becomes a new recipe. Of several groups, the last whose bounds allow the input gets it. The text
/// comes back unchanged if a secret literal already has that input. `file` names it in errors.
std::string add_literal_case(const std::string& recipe, const std::string& file,
                             const std::optional<Schema>& schema, std::string input,
                             std::string_view comment = {});

}  // namespace judge::gen
