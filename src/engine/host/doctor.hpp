#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "engine/engine.hpp"

/// Whether this host can grade, and how well.
namespace judge::engine {

struct Finding {
  enum class Status { ok, warning, missing, failed };

  /// "landlock", a language's id, "memory".
  std::string id;
  Status status = Status::ok;
  std::string message;
  /// Empty when it is ok.
  std::string remedy;
};

struct LanguageFinding {
  Finding finding;
  std::string name;
  /// Each is empty if it is not known.
  std::string version;
  std::string path;
};

/// The CPU times of one piece of work, done again and again.
struct Timings {
  Duration median{};
  /// From the second shortest to the second longest, as a part of the median.
  double spread = 0;
};

struct TimingNoise {
  Timings alone;
  Timings with_all_jobs;
};

struct Checkup {
  /// The level that other commands would use. Empty if they would refuse.
  std::optional<sandbox::Level> level;
  std::size_t jobs = 1;
  std::vector<Finding> levels;
  std::vector<LanguageFinding> languages;
  /// One finding for each language that works and has instruments.
  std::vector<Finding> diagnosis;
  /// One finding for each test framework. Empty if no sandbox works.
  std::vector<Finding> frameworks;
  std::vector<Finding> host;
  /// Empty if it could not be measured.
  std::optional<TimingNoise> noise;

  std::size_t working_languages() const;
  bool can_grade() const { return level && working_languages() > 0; }
};

/// Runs every check anew. The store is inspected, but no result is taken from it.
Checkup check_up(const Course& course, const EngineOptions& options);

/// `times` must have at least three entries.
Timings summarise_times(std::vector<Duration> times);
Finding assess_noise(const TimingNoise& noise, std::size_t jobs);
Finding assess_memory(Bytes available, Bytes limit, std::size_t jobs);

}  // namespace judge::engine
