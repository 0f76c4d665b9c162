#pragma once

#include <string>
#include <vector>

#include "app/cluster/share.hpp"
#include "classroom/grade.hpp"

/// Tells whether shares belong together, and to the course and download as they are now.
namespace judge::app {

/// Of the package's files and tests, wherever it lies. What is in the `foreign` folders is no part
/// of it.
Digest problem_digest(Engine& engine, const Problem& problem, const std::vector<fs::path>& foreign);

/// Of the candidates that belong to the shard: whose they are, how late, and their files.
Digest work_digest(const classroom::Class& students,
                   const std::vector<classroom::Candidate>& candidates, Shard shard);

/// An option of `judge grade`. A flag has no value.
struct SpelledOption {
  std::string name;
  std::string value;
  bool is_path = false;
};

/// The options that would ask for this grading, but for its download and its folder of results.
/// They are only ever written, for a job's script and for messages.
std::vector<SpelledOption> spell_options(const ShareOrigin& origin);

/// Why a share of this origin does not fit, as in "this share is <...>". Empty if it does.
std::string origin_difference(const ShareOrigin& there, const ShareOrigin& here,
                              const std::vector<CourseProblem>& problems);

/// The shares in these folders or files, sorted. Throws unless they are all those of one grading,
/// each once.
std::vector<Share> read_whole_set(const std::vector<fs::path>& places);

}  // namespace judge::app
