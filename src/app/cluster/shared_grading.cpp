#include "app/cluster/shared_grading.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <random>

#include "app/cluster/origin.hpp"
#include "app/grade/out.hpp"
#include "base/display.hpp"
#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/temporary.hpp"
#include "engine/time_limit.hpp"

namespace judge::app {
namespace {

using classroom::Candidate;

/// Time limits that come from timing would differ from one machine to the next. The first shard to
/// find one leaves it in this file among the shares, and the others take it from there. It has two
/// lines: the limit in microseconds, and the warning.
fs::path limit_file(const fs::path& folder, const Digest& package) {
  return folder / fmt::format("time-limit-{}.txt", package.hex().substr(0, 16));
}

/// Writes the file unless another shard already has. It uses a hard link, because making one fails
/// if the name is taken, even on NFS.
void write_unless_written(const fs::path& file, const std::string& content) {
  const fs::path offer = file.parent_path() / fmt::format(".{}{:08x}.partial", unfinished_prefix(),
                                                          std::random_device()());
  Fd claimed;
  do {
    claimed.reset(::open(offer.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
    if (!claimed) throw_errno("write " + display_path(file));
  } while (!claim_unfinished(claimed, offer));
  write_all(claimed.get(), content, display_path(file));
  if (::fsync(claimed.get()) != 0) throw_errno("write " + display_path(file));
  std::error_code failure;
  fs::create_hard_link(offer, file, failure);
  if (failure && failure != std::errc::file_exists && !fs::exists(file)) fs::rename(offer, file);
  fs::remove(offer);
}

/// `package` is the problem's digest. Empty if no shard has found its limit yet.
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

void apply_limit(const TimedLimit& timed, Problem& problem) {
  problem.limits.time = timed.limit;
  problem.awaits_time_limit = false;
  problem.warnings.push_back(timed.warning);
}

/// Gives the problem the agreed limit, and first finds it if need be. Empty for a problem whose
/// limit does not come from timing.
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

/// A warning if the shares ran on more than one model of CPU. Otherwise empty.
std::string cpu_warning(const std::vector<Share>& shares) {
  std::map<std::string, std::vector<std::string>> numbers;
  for (const Share& share : shares) {
    if (share.results.empty()) continue;
    numbers[share.results.front().cpu].push_back(share.shard.name());
  }
  if (numbers.size() < 2) return {};
  std::vector<std::string> parts;
  parts.reserve(numbers.size());
  for (const auto& [cpu, names] : numbers) {
    parts.push_back(fmt::format("{} ({})", cpu, shorten(join(names, ", "), 60)));
  }
  return printable_line(fmt::format(
      "The shares ran on different CPUs, so a time limit was not equally strict for everyone: {}.",
      join(parts, "; ")));
}

report::ShareSummary summarise_share(const Share& share, const classroom::Class& students) {
  report::ShareSummary summary{.shard = share.shard.number,
                               .shards = share.shard.count,
                               .file = share.file,
                               .class_size = students.students.size(),
                               .submissions = share.results.size()};
  for (const classroom::Student& student : students.students) {
    if (share.shard.holds(student)) summary.student_ids.push_back(student.id);
  }
  for (const classroom::JudgedHandIn& each : share.results) {
    if (each.result.verdict == Verdict::je)
      summary.judge_errors.push_back({each.hand_in.path, each.result.message});
  }
  return summary;
}

}  // namespace

SharedGrading::SharedGrading(Workspace& workspace, const GradeRequest& request,
                             const OnStep& on_step)
    : steps_(workspace, request, on_step), folder_(steps_.out / shares_folder) {
  steps_.prepare();
  candidates_ = classroom::list_candidates(steps_.students);
  const WorkspaceOptions& options = workspace.options();
  const fs::path& course = workspace.course().file;
  origin_ = {.folder = options.folder,
             .config = options.config,
             .level = options.engine.level,
             .request = request,
             .course = sha256(course.empty() ? "" : read_file(course))};
  for (const Problem& problem : steps_.problems) {
    origin_.problems.push_back(
        problem_digest(workspace.engine(), problem, {steps_.out, steps_.download}));
  }
}

ShareOrigin SharedGrading::origin_of(Shard shard) const {
  ShareOrigin origin = origin_;
  origin.work = work_digest(steps_.students, candidates_, shard);
  return origin;
}

Digest SharedGrading::limit_key(std::size_t problem) const {
  return Hasher().add(origin_.course).add(origin_.problems[problem]).finish();
}

report::ShareSummary SharedGrading::grade(Shard shard) {
  Engine& engine = steps_.workspace.engine();
  require_writable_folder(folder_);
  remove_abandoned(folder_);
  Share share{.file = folder_ / shard.file_name(),
              .shard = shard,
              .origin = origin_of(shard),
              .sandbox = std::string(to_string(engine.runner.level()))};
  for (size_t index = 0; index < steps_.problems.size(); ++index) {
    if (const std::optional<TimedLimit> timed =
            agree_on_limit(engine, folder_, steps_.problems[index], limit_key(index))) {
      share.limits.push_back(*timed);
    }
  }
  std::vector<Candidate> candidates;
  std::ranges::copy_if(candidates_, std::back_inserter(candidates),
                       [&](const Candidate& candidate) {
                         return shard.holds(steps_.students.students[candidate.student]);
                       });
  share.warnings = steps_.judge(candidates);
  for (Candidate& candidate : candidates) share.results.push_back(std::move(candidate.work));
  write_share(share.file, share);
  return summarise_share(share, steps_.students);
}

bool SharedGrading::is_done(Shard shard) const {
  Share share;
  try {
    share = read_share(folder_ / shard.file_name());
  } catch (const Error&) {
    return false;
  }
  const auto is_judge_error = [](const auto& each) { return each.result.verdict == Verdict::je; };
  if (share.shard.name() != shard.name() || std::ranges::any_of(share.results, is_judge_error) ||
      !origin_difference(share.origin, origin_of(shard), steps_.entries).empty()) {
    return false;
  }
  for (size_t index = 0; index < steps_.problems.size(); ++index) {
    const Problem& problem = steps_.problems[index];
    const auto used = std::ranges::find(share.limits, problem.id, &TimedLimit::problem);
    if (used == share.limits.end()) continue;
    const std::optional<TimedLimit> agreed = agreed_limit(folder_, problem, limit_key(index));
    if (!agreed || agreed->limit != used->limit) return false;
  }
  return true;
}

Grading SharedGrading::merge(std::vector<Share> shares) {
  std::vector<std::string> sandboxes;
  std::vector<std::string> warnings;
  for (const Share& share : shares) {
    const std::string difference =
        origin_difference(share.origin, origin_of(share.shard), steps_.entries);
    if (!difference.empty()) {
      throw Error({display_path(share.file)}, "this share is " + difference,
                  fmt::format("Grade it again, with --shard {}.", share.shard.name()));
    }
    if (!contains(sandboxes, share.sandbox)) sandboxes.push_back(share.sandbox);
    for (const std::string& warning : share.warnings) {
      if (!contains(warnings, warning)) warnings.push_back(warning);
    }
  }
  if (const std::string text = cpu_warning(shares); !text.empty()) warnings.push_back(text);
  for (const TimedLimit& timed : shares.front().limits) {
    for (Problem& problem : steps_.problems) {
      if (problem.id == timed.problem) apply_limit(timed, problem);
    }
  }

  for (Share& share : shares) {
    size_t next = 0;
    for (Candidate& candidate : candidates_) {
      if (!share.shard.holds(steps_.students.students[candidate.student])) continue;
      classroom::JudgedHandIn& graded = share.results.at(next++);
      graded.hand_in = std::move(candidate.work.hand_in);
      candidate.work = std::move(graded);
    }
  }
  return steps_.publish(std::move(candidates_), join(sandboxes, ", "), warnings);
}

report::ShareSummary grade_shard(Workspace& workspace, const GradeRequest& request, Shard shard,
                                 const OnStep& on_step) {
  return SharedGrading(workspace, request, on_step).grade(shard);
}

}  // namespace judge::app
