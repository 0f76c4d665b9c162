#pragma once

/// The ways in which a declaration can fail the code that uses it: how a compiler says so, how it
/// shows beside a right declaration, and how a student is told.

#include <string>
#include <string_view>
#include <vector>

#include "language/compiler_log.hpp"
#include "language/declarations.hpp"

namespace judge::engine {

/// If several apply, the student is told the one that comes first here.
enum class Mismatch {
  macro,
  missing,
  misspelt,
  elsewhere,
  other_kind,
  not_public,
  not_generic,
  not_static,
  not_const,
  returns_nothing,
  deleted,
  parameters,
  result,
  other_type,
  exceptions,
  no_constructor,
  no_operator,
  template_in_source,
  never_defined,
  defined_otherwise,
  not_inline,
  no_guard,
  name_taken,
  missing_header,
  missing_file,
  standard_header,
  line,
  unknown
};

/// What the words of an error may mean, in the order of Mismatch.
std::vector<Mismatch> mismatches_in(const language::TracedError& error);

/// Whether the declaration could have this mismatch at all. For example, only a void function can
/// have `returns_nothing`.
bool may_have(const language::Declaration& own, Mismatch mismatch);

/// What keeps `own` from being used as `right` can be, in the order of Mismatch.
std::vector<Mismatch> differences(const language::Declaration& own,
                                  const language::Declaration& right);

/// A sentence about the thing of this name. `what` is the code that uses it.
std::string describe(Mismatch mismatch, std::string_view name, std::string_view what);

}  // namespace judge::engine
