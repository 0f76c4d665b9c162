#pragma once

#include <string>
#include <vector>

#include "app/cluster/share.hpp"
#include "classroom/grade.hpp"

/// Tells whether shares belong together, and to the course and download as they are now.
namespace judge::app {

/// A digest of the package's files and tests that does not depend on where it lies. The `foreign`
/// folders are left out.
Digest problem_digest(Engine& engine, const Problem& problem, const std::vector<fs::path>& foreign);

/// A digest of the shard's candidates: whose they are, how late they are, and their files.
Digest work_digest(const classroom::Class& students,
                   const std::vector<classroom::Candidate>& candidates, Shard shard);

/// An option of `judge grade`. A flag has no value.
struct SpelledOption {
  std::string name;
  std::string value;
  bool is_path = false;
};

/// The options that would ask for this grading, except its download and its folder of results. They
/// are written into jobs' scripts and into messages, and are never parsed back here.
std::vector<SpelledOption> spell_options(const ShareOrigin& origin);

/// Why a share from `there` does not fit `here`, worded to follow "this share is". Empty if it
/// fits.
std::string origin_difference(const ShareOrigin& there, const ShareOrigin& here,
                              const std::vector<CourseProblem>& problems);

/// Reads the shares in these folders or files, and sorts them. Throws unless they are exactly the
/// shares of one grading, each given once.
std::vector<Share> read_whole_set(const std::vector<fs::path>& places);

}  // namespace judge::app
