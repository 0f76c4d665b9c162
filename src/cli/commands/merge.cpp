#include <fmt/core.h>

#include <memory>

#include "base/strings.hpp"
#include "classroom/shares/origin.hpp"
#include "cli/grade_shares.hpp"

namespace judge::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> places;
  std::string out;
};

std::vector<classroom::Share> read_shares(const std::vector<std::string>& places) {
  std::vector<classroom::Share> shares;
  for (const fs::path place : places) {
    std::vector<fs::path> files{place};
    if (fs::is_directory(place)) {
      files = share_files_in(place / classroom::shares_folder);
      if (files.empty()) files = share_files_in(place);
    }
    if (files.empty()) {
      throw Error({display_path(place)}, "there are no shares in here",
                  "Give the --out folder of judge grade --shard I/N.");
    }
    for (const fs::path& file : files) shares.push_back(classroom::read_share(file, JUDGE_VERSION));
  }
  return shares;
}

/// The results go where the shares are, if that is one folder.
fs::path merge_destination(const MergeArguments& arguments) {
  if (!arguments.out.empty()) return arguments.out;
  if (arguments.places.size() != 1 || !fs::is_directory(arguments.places.front())) {
    return GradeArguments().out;
  }
  const fs::path place = fs::canonical(arguments.places.front());
  return place.filename() == classroom::shares_folder ? place.parent_path() : place;
}

/// Goes to the folder that the paths in a share's options start from, and returns that share. The
/// course may have been moved, or copied from another machine, so the current folder comes first.
const classroom::Share& enter_grading_folder(const std::vector<classroom::Share>& shares) {
  std::error_code ignored;
  for (const classroom::Share& share : shares) {
    const fs::path submissions = share.origin.submissions;
    if (submissions.is_relative() && submissions != "." && fs::exists(submissions, ignored)) {
      return share;
    }
  }
  for (const classroom::Share& share : shares) {
    const fs::path folder = share.origin.folder;
    if (!fs::exists(folder / share.origin.submissions, ignored)) continue;
    if (fs::is_directory(folder, ignored)) fs::current_path(folder);
    return share;
  }
  const classroom::ShareOrigin& origin = shares.front().origin;
  throw Error({origin.submissions},
              fmt::format("the shares are of this download, which is neither here nor in {}",
                          origin.folder),
              "Merge in the folder that holds the course and the download.");
}

ExitStatus merge_shares(const Session& outer, MergeArguments given) {
  if (given.places.empty()) given.places = {GradeArguments().out};
  std::vector<classroom::Share> shares = read_shares(given.places);
  classroom::require_whole_set(shares);

  const fs::path out = fs::absolute(merge_destination(given));
  CommonOptions common = outer.options();
  const std::string config = common.config.empty() ? "" : fs::absolute(common.config).string();
  if (!common.cache_dir.empty()) common.cache_dir = fs::absolute(common.cache_dir);
  for (classroom::Share& share : shares) share.file = fs::absolute(share.file);
  GradeArguments arguments;
  restore_options(enter_grading_folder(shares).origin, arguments, common);
  if (!config.empty()) common.config = config;
  arguments.out = display_path(out);

  Session session(common);
  GradingSteps grading(session, arguments);
  const ExitStatus status = SharedGrading(grading).merge(std::move(shares));
  session.finish();
  return status;
}

}  // namespace

Command merge_command() {
  const auto given = std::make_shared<MergeArguments>();
  return {
      .name = "merge",
      .summary = "Join the shares of grade --shard into the results of one grading",
      .example = "judge merge graded",
      .arguments = {{"SHARES", &given->places,
                     "The shards' --out folders, or their .share files (default: graded)"},
                    {"--out", &given->out,
                     "Where the results go (default: the one folder given, else graded)", "DIR"}},
      .run = [given](Session& session) { return merge_shares(session, *given); }};
}

}  // namespace judge::cli
