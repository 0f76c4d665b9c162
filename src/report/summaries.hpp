#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/stress/result.hpp"
#include "authoring/stress/save.hpp"
#include "classroom/class.hpp"
#include "course/course.hpp"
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

enum class ExportFormat { modern, legacy, student, html };

/// In the order of the enumeration.
constexpr std::string_view export_format_names[] = {"2025-09", "legacy", "student", "html"};

/// What `judge export` wrote for one problem.
struct ExportSummary {
  std::string problem;
  ExportFormat format = ExportFormat::modern;
  fs::path path;
  std::vector<std::string> warnings;

  std::string_view format_name() const { return export_format_names[static_cast<int>(format)]; }
};

/// What `judge export --gradescope` wrote.
struct AutograderSummary {
  fs::path file;
  std::vector<CourseProblem> problems;
  double max_total = 0;
  std::vector<std::string> warnings;
};

/// What the teacher needs to know once `judge serve` listens.
struct ServerSummary {
  std::string url;
  /// Where it listens, which differs from `url` behind a proxy.
  std::string listening;
  std::string staff_link;
  fs::path links;
  std::size_t students = 0;
  /// Whether only this machine can reach it.
  bool is_private = false;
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
