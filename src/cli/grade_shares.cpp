#include "cli/grade_shares.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/display.hpp"
#include "base/strings.hpp"
#include "classroom/shares/limits.hpp"
#include "classroom/shares/origin.hpp"
#include "cli/grade_out.hpp"
#include "report/text/classroom/share.hpp"

namespace judge::cli {
namespace {

std::vector<Argument> recorded_arguments(GradeArguments& arguments, CommonOptions& common) {
  std::vector<Argument> all = arguments.options();
  all.insert(all.end(), {{"--config", &common.config}, {"--sandbox", &common.sandbox}});
  return all;
}

std::vector<classroom::GivenOption> record_options(GradeArguments arguments, CommonOptions common) {
  if (common.sandbox == "auto") common.sandbox.clear();
  std::vector<classroom::GivenOption> given;
  for (const Argument& argument : recorded_arguments(arguments, common)) {
    if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
      if (**flag) given.push_back({argument.name});
    } else if (std::string* const* text = std::get_if<std::string*>(&argument.target)) {
      if (!(*text)->empty()) given.push_back({argument.name, **text});
    } else {
      for (const std::string& value : *std::get<std::vector<std::string>*>(argument.target)) {
        given.push_back({argument.name, value});
      }
    }
  }
  return given;
}

/// Empty unless the shares ran on more than one model.
std::string cpu_warning(const std::vector<classroom::Share>& shares) {
  std::map<std::string, std::vector<std::string>> numbers;
  for (const classroom::Share& share : shares) {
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

}  // namespace

classroom::Shard parse_shard(const std::string& text) {
  const std::vector<std::string> parts = split(text, '/');
  const std::int64_t number = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
  const std::int64_t count = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (number < 1 || number > count || static_cast<size_t>(count) > classroom::most_shards) {
    throw Error(fmt::format("--shard cannot be '{}'", printable_line(text)),
                fmt::format("Write I/N, such as 2/4, with I from 1 to N and N at most {}.",
                            classroom::most_shards));
  }
  return {static_cast<size_t>(number), static_cast<size_t>(count)};
}

void restore_options(const classroom::ShareOrigin& origin, GradeArguments& arguments,
                     CommonOptions& common) {
  arguments.submissions = origin.submissions;
  common.config.clear();
  common.sandbox.clear();
  for (const Argument& argument : recorded_arguments(arguments, common)) {
    for (const classroom::GivenOption& given : origin.options) {
      if (given.name != argument.name) continue;
      if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
        **flag = true;
      } else if (std::string* const* text = std::get_if<std::string*>(&argument.target)) {
        **text = given.value;
      } else {
        std::get<std::vector<std::string>*>(argument.target)->push_back(given.value);
      }
    }
  }
}

std::vector<fs::path> share_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  if (!fs::is_directory(folder)) return files;
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const bool is_hidden = entry.path().filename().native().starts_with('.');
    if (entry.path().extension() == ".share" && !is_hidden) files.push_back(entry.path());
  }
  return files;
}

SharedGrading::SharedGrading(GradingSteps& grading)
    : grading_(grading),
      folder_(grading.out / classroom::shares_folder),
      candidates_(classroom::list_candidates(grading.students)) {
  Session& session = grading.session;
  const fs::path& course = session.course().file;
  origin_ = {.folder = fs::current_path(),
             .submissions = grading.arguments.submissions,
             .options = record_options(grading.arguments, session.options()),
             .course = sha256(course.empty() ? "" : read_file(course))};
  for (const Problem& problem : grading.problems) {
    origin_.problems.push_back(
        classroom::problem_digest(session.engine(), problem, {grading.out, origin_.submissions}));
  }
}

classroom::ShareOrigin SharedGrading::origin_of(classroom::Shard shard) const {
  classroom::ShareOrigin origin = origin_;
  origin.work = classroom::work_digest(grading_.students, candidates_, shard);
  return origin;
}

Digest SharedGrading::limit_key(std::size_t problem) const {
  return Hasher().add(origin_.course).add(origin_.problems[problem]).finish();
}

ExitStatus SharedGrading::grade(classroom::Shard shard) {
  Session& session = grading_.session;
  require_writable_folder(folder_);
  remove_abandoned(folder_);
  classroom::Share share{.file = folder_ / shard.file_name(),
                         .shard = shard,
                         .origin = origin_of(shard),
                         .sandbox = std::string(to_string(session.engine().runner.level()))};
  for (size_t index = 0; index < grading_.problems.size(); ++index) {
    if (const std::optional<classroom::TimedLimit> timed = classroom::agree_on_limit(
            session.engine(), folder_, grading_.problems[index], limit_key(index))) {
      share.limits.push_back(*timed);
    }
  }
  std::vector<classroom::Candidate> candidates;
  std::ranges::copy_if(candidates_, std::back_inserter(candidates),
                       [&](const classroom::Candidate& candidate) {
                         return shard.holds(grading_.students.students[candidate.student]);
                       });
  share.warnings = grading_.judge(candidates);
  for (classroom::Candidate& candidate : candidates)
    share.results.push_back(std::move(candidate.work));
  classroom::write_share(share.file, share, JUDGE_VERSION);
  print(session.wants_json() ? report::share_json(share, grading_.students)
                             : report::render_share(share, grading_.students, grading_.out));

  for (const classroom::JudgedHandIn& graded : share.results) {
    if (graded.result.verdict != Verdict::je) continue;
    complain(fmt::format("this share has {}, as for {}: {}\n  Mend the cause and grade it again.",
                         count_of(share.count_judge_errors(), "judge error"),
                         printable_line(graded.path), graded.result.message));
    return ExitStatus::error;
  }
  return ExitStatus::all_is_well;
}

bool SharedGrading::is_done(classroom::Shard shard) const {
  classroom::Share share;
  try {
    share = classroom::read_share(folder_ / shard.file_name(), JUDGE_VERSION);
  } catch (const Error&) {
    return false;
  }
  if (share.shard.name() != shard.name() || share.count_judge_errors() > 0 ||
      !classroom::origin_difference(share.origin, origin_of(shard), grading_.entries).empty()) {
    return false;
  }
  for (size_t index = 0; index < grading_.problems.size(); ++index) {
    const Problem& problem = grading_.problems[index];
    const auto used = std::ranges::find(share.limits, problem.id, &classroom::TimedLimit::problem);
    if (used == share.limits.end()) continue;
    const std::optional<classroom::TimedLimit> agreed =
        classroom::agreed_limit(folder_, problem, limit_key(index));
    if (!agreed || agreed->limit != used->limit) return false;
  }
  return true;
}

ExitStatus SharedGrading::merge(std::vector<classroom::Share> shares) {
  std::vector<std::string> sandboxes;
  std::vector<std::string> warnings;
  for (const classroom::Share& share : shares) {
    const std::string difference =
        classroom::origin_difference(share.origin, origin_of(share.shard), grading_.entries);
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
  for (const classroom::TimedLimit& timed : shares.front().limits) {
    for (Problem& problem : grading_.problems) {
      if (problem.id == timed.problem) classroom::apply_limit(timed, problem);
    }
  }

  for (classroom::Share& share : shares) {
    size_t next = 0;
    for (classroom::Candidate& candidate : candidates_) {
      if (!share.shard.holds(grading_.students.students[candidate.student])) continue;
      classroom::JudgedHandIn& graded = share.results.at(next++);
      graded.path = std::move(candidate.work.path);
      graded.hand_in = std::move(candidate.work.hand_in);
      candidate.work = std::move(graded);
    }
  }
  return grading_.publish(std::move(candidates_), join(sandboxes, ", "), warnings);
}

}  // namespace judge::cli
