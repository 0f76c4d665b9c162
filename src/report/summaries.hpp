#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/stress/result.hpp"
#include "authoring/stress/save.hpp"
#include "classroom/class.hpp"
#include "engine/store/folder.hpp"

/// The results of those use cases for which no lower library has a type.
namespace judge::report {

struct StressReport {
  authoring::StressResult result;
  /// A shell command that gives the same result again.
  std::string command;
  std::optional<authoring::SavedCase> saved;
  std::optional<Error> save_failure;
};

/// What one shard of a grading did.
struct ShareSummary {
  /// It is the `shard`th of `shards`, from 1.
  std::size_t shard = 1;
  std::size_t shards = 1;
  fs::path file;
  std::vector<std::string> student_ids;
  std::size_t class_size = 0;
  std::size_t submissions = 0;
  std::vector<classroom::Remark> judge_errors;
};

struct CacheSummary {
  engine::CacheState state;
  /// Empty unless it was pruned.
  std::optional<Bytes> freed;
};

/// What `judge init` or `judge new` made.
struct Scaffold {
  struct Step {
    std::string command;
    std::string purpose;
  };

  std::string folder;
  /// Below the folder.
  std::vector<std::string> files;
  /// Whole sentences.
  std::vector<std::string> notes;
  /// The id or the path by which a request names the new problem.
  std::string problem;
  std::vector<Step> next;
};

}  // namespace judge::report
