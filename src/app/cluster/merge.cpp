#include <fmt/core.h>

#include "app/cluster/origin.hpp"
#include "app/cluster/shared_grading.hpp"

namespace judge::app {
namespace {

/// The results go where the shares are, if that is one folder.
fs::path merge_destination(const std::vector<fs::path>& places) {
  if (places.size() != 1 || !fs::is_directory(places.front())) return GradeRequest().out;
  const fs::path place = fs::canonical(places.front());
  return place.filename() == shares_folder ? place.parent_path() : place;
}

/// Returns a share's origin, with `folder` set to one from which its path reaches the download. The
/// course may have been moved, or copied from another machine, so `here` is tried first.
ShareOrigin reachable_origin(const std::vector<Share>& shares, const fs::path& here) {
  for (const bool is_first_try : {true, false}) {
    for (const Share& share : shares) {
      ShareOrigin origin = share.origin;
      const fs::path download = origin.request.submissions;
      if (is_first_try && (download.is_absolute() || download == ".")) continue;
      if (is_first_try) origin.folder = here;
      if (!path_exists(origin.folder / download)) continue;
      if (!folder_exists(origin.folder)) origin.folder = here;
      return origin;
    }
  }
  const ShareOrigin& origin = shares.front().origin;
  throw Error({origin.request.submissions},
              fmt::format("the shares are of this download, which is neither here nor in {}",
                          origin.folder),
              "Merge in the folder that holds the course and the download.");
}

}  // namespace

MergePlan plan_merge(WorkspaceOptions options, const MergeRequest& request) {
  std::vector<fs::path> places;
  places.reserve(request.places.size());
  for (const std::string& place : request.places) places.push_back(options.locate(place));
  if (places.empty()) places = {options.locate(GradeRequest().out)};
  std::vector<Share> shares = read_whole_set(places);

  ShareOrigin origin = reachable_origin(shares, options.folder);
  // These two paths are relative to the caller's folder, so they are resolved before the shares'
  // folder replaces it.
  origin.request.out =
      options.locate(request.out.empty() ? merge_destination(places) : fs::path(request.out));
  options.config = options.config.empty() ? origin.config : options.locate(options.config).string();
  options.folder = origin.folder;
  options.engine.level = origin.level;
  return {for_grading(std::move(options), origin.request), origin.request, std::move(shares)};
}

Grading merge(Workspace& workspace, const GradeRequest& request, std::vector<Share> shares,
              const OnStep& on_step) {
  return SharedGrading(workspace, request, on_step).merge(std::move(shares));
}

}  // namespace judge::app
