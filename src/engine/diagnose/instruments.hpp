#pragma once

/// An instrument is a language with changed commands, so an instrumented program is built, kept and
/// confined like any other.
///
/// A watcher, from the folder watch/, runs inside the program. The variable JUDGE_WATCH gives it
/// five numbers: the processor time and the wall-clock time in milliseconds and the memory in KiB
/// after which it samples the program's stack, the size of that stack in KiB, and whether the
/// program's output is needed. It reports on stderr, in lines such as these, innermost call first:
///
///   judge: sample 12
///   at /own/sum.c:7
///   at /own/sum.c:15
///   judge: the input has ended

#include <string>
#include <string_view>
#include <vector>

#include "engine/submission/sources.hpp"

namespace judge::engine {

enum class Instrument {
  /// The address and undefined-behaviour sanitizers, and the C++ library's own checks.
  sanitizers,
  /// Valgrind, for values that were never set and for leaks.
  valgrind,
  watcher,
  /// These two decide a penalty. They report nothing but memory errors, so no other fault can end a
  /// run before one, and they make the program fail if they report any.
  address_sanitizer,
  full_valgrind,
};

/// How every instrument's report names the folder of the program's sources.
constexpr std::string_view own_folder = "/own/";

/// Where judge's own sources are put among the program's. The name cannot clash with a submission's
/// files, because those that start with a dot are never read.
constexpr std::string_view watcher_folder = ".watch/";

/// The instrumented forms of all these languages.
std::vector<Language> instrumented_languages(const std::vector<Language>& languages);

/// Null if the language has no such instrument.
const Language* find_instrumented(const std::vector<Language>& instrumented,
                                  const Language& language, Instrument instrument);

/// Gives `language` the same instrument that `model` has. If `model` has none, `language` is
/// returned unchanged.
Language instrumented_like(const Language& model, const Language& language);

/// Prepares the sources for an instrumented language, and adds the watcher's own sources if needed.
Sources instrumented_sources(Sources sources, const Language& instrumented, Instrument instrument);

}  // namespace judge::engine
