#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "classroom/marks/grading.hpp"
#include "engine/workers.hpp"

namespace judge::classroom {

/// A file below the folder of results, which shows that judge wrote the folder that holds it.
constexpr std::string_view sources_marker = "sources/.judge";

/// Throws if `out`/sources is something that we did not write, or holds the `submissions`.
void require_own_sources_folder(const fs::path& out, const fs::path& submissions);

/// Writes the marker. If a grading is cut short after that, the next one knows that the files in
/// `out` are judge's own.
void claim_results_folder(const fs::path& out);

/// Replaces `out`/sources by <problem>/<student>/<files>, as the compiler got them. A group's work
/// is there once, so that its members are not found to have copied from each other. Returns a
/// sentence for each program that could not be copied. The folder must have been claimed.
std::vector<std::string> write_source_copies(const fs::path& out, const Grading& grading,
                                             const std::vector<Language>& languages,
                                             engine::Workers& workers);

}  // namespace judge::classroom
