#pragma once

#include "generators/schema/model.hpp"

namespace judge::gen {

/// Works out how a reader finds the end of each value, list and repeat, and notes that in the
/// nodes. Fails where it could not. The model must have been analysed.
void find_token_ends(Model& model);

}  // namespace judge::gen
