#include "app/cluster/limits.hpp"

#include <fmt/core.h>

#include <random>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "engine/time_limit.hpp"

namespace judge::app {
namespace {

/// Two lines: the limit in microseconds, and the warning.
fs::path limit_file(const fs::path& folder, const Digest& package) {
  return folder / fmt::format("time-limit-{}.txt", package.hex().substr(0, 16));
}

/// Making a link fails if the name is taken, even on NFS.
void write_unless_written(const fs::path& file, const std::string& content) {
  const fs::path offer = fmt::format("{}.{:08x}", file.string(), std::random_device()());
  write_file(offer, content);
  std::error_code failure;
  fs::create_hard_link(offer, file, failure);
  if (failure && failure != std::errc::file_exists && !fs::exists(file)) fs::rename(offer, file);
  fs::remove(offer);
}

}  // namespace

std::optional<TimedLimit> agreed_limit(const fs::path& folder, const Problem& problem,
                                       const Digest& package) {
  const fs::path file = limit_file(folder, package);
  if (!fs::exists(file)) return std::nullopt;
  const std::vector<std::string> lines = split_lines(read_file(file));
  const std::int64_t count = lines.size() == 2 ? parse_integer(lines[0]).value_or(0) : 0;
  if (count <= 0) {
    throw Error({display_path(file)}, "this record of a time limit is damaged",
                "Remove it, and grade the shares again.");
  }
  return TimedLimit{problem.id, Duration(count), lines[1]};
}

std::optional<TimedLimit> agree_on_limit(Engine& engine, const fs::path& folder, Problem& problem,
                                         const Digest& package) {
  if (!problem.awaits_time_limit) return std::nullopt;
  if (!agreed_limit(folder, problem, package)) {
    Problem timed = problem;
    engine::infer_time_limit(engine, timed);
    if (timed.awaits_time_limit) return std::nullopt;
    write_unless_written(limit_file(folder, package),
                         fmt::format("{}\n{}\n", timed.limits.time.count(), timed.warnings.back()));
  }
  std::optional<TimedLimit> agreed = agreed_limit(folder, problem, package);
  if (!agreed)
    throw Error(Location{display_path(folder)}, "the time limit written here has vanished");
  apply_limit(*agreed, problem);
  return agreed;
}

void apply_limit(const TimedLimit& timed, Problem& problem) {
  problem.limits.time = timed.limit;
  problem.awaits_time_limit = false;
  problem.warnings.push_back(timed.warning);
}

}  // namespace judge::app
