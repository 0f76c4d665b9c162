#pragma once

#include <string_view>

namespace judge::language {

/// Whether a function of a C or C++ source declares a number or a pointer without a value, and
/// mentions it on a path that has not set it. `x =`, `>> x` and `&x` set it. This is only a reason
/// to look closer: the path may be one that no input takes.
bool may_use_unset_local(std::string_view source);

}  // namespace judge::language
