#include "app/online/service.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "base/strings.hpp"
#include "classroom/records/served_class.hpp"

namespace judge::app {
namespace {

/// Checks the course, the roster and the sandbox before it makes the folder, so that a slip in them
/// leaves nothing behind.
Fd claim_data_folder(const fs::path& folder, Workspace& workspace, const fs::path& roster) {
  if (workspace.course().problems.empty()) {
    throw Error("there is no judge.yaml here or above that lists problems",
                "Run this in the course's folder. 'judge init' makes a new course.");
  }
  classroom::read_roster(roster, {}, workspace.course().encoding);
  workspace.engine();
  const Location where{display_path(folder)};
  const auto is_foreign = [](const fs::directory_entry& each) {
    return each.path().filename() != "lost+found";
  };
  if (folder_exists(folder) && !file_exists(folder / classroom::records_file_name) &&
      std::ranges::any_of(list_folder(folder), is_foreign)) {
    throw Error(where, "this folder holds other files, and no records of judge serve",
                "Give a new or an empty folder as --data.");
  }
  std::error_code failure;
  fs::create_directories(folder, failure);
  Fd held(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!held || ::fchmod(held.get(), S_IRWXU) != 0) {
    throw Error(where, "cannot make this a folder that only you can read",
                "Choose another folder with --data.");
  }
  if (::flock(held.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error(where, "another judge serve is using this folder",
                "Stop it, or choose another folder with --data.");
  }
  return held;
}

std::vector<classroom::Override> overrides_of(const Course& course) {
  const fs::path file = classroom::own_overrides_file(course);
  return file.empty() ? std::vector<classroom::Override>()
                      : classroom::read_overrides(file, course, {});
}

}  // namespace

WorkspaceOptions for_serving(WorkspaceOptions options, const ServeRequest& request) {
  if (options.engine.level == sandbox::Level::none) {
    throw Error("judge serve does not run without a sandbox",
                "Any student could then read the secret tests and everyone's codes. Leave out "
                "--sandbox none.");
  }
  for (const std::string& path : {request.data, request.roster, request.staff}) {
    if (!path.empty()) options.engine.private_paths.push_back(options.locate(path));
  }
  return options;
}

Service::Service(const std::shared_ptr<Workspace>& workspace, const ServeRequest& request,
                 const std::string& url, const OnStep& on_step, Log log)
    : log_(std::move(log)),
      roster_(workspace->locate(request.roster)),
      staff_(workspace->locate(request.staff)),
      folder_(workspace->locate(request.data)),
      lock_(claim_data_folder(folder_, *workspace, roster_)),
      records_(std::make_shared<classroom::Records>(folder_ / classroom::records_file_name,
                                                    classroom::Records::Access::write)),
      accounts_(*records_, folder_, url),
      course_text_(read_file(workspace->course().file)),
      marker_(
          records_, [this] { return edition(); }, workspace->engine().runner.jobs(), log_) {
  std::string stamp = stamp_of_files(workspace->course());
  accounts_.follow(roster_, staff_, workspace->course().encoding);
  publish(workspace, serve_problems(*workspace, on_step), overrides_of(workspace->course()));
  follower_ =
      std::jthread([this, stamp](const std::stop_token& closing) { follow_files(closing, stamp); });
}

std::shared_ptr<const Edition> Service::edition() const {
  const std::lock_guard lock(mutex_);
  return edition_;
}

std::string Service::trouble() const {
  const std::lock_guard lock(mutex_);
  return trouble_;
}

void Service::rejudge(const std::string& problem) {
  const std::lock_guard lock(editing_);
  const std::shared_ptr<const Edition> old = edition();
  ServedProblems problems = old->problems;
  if (!problems.contains(problem)) throw Refusal::not_found();
  const auto fresh = std::make_shared<ServedProblem>(
      serve_problem(*old->workspace, old->workspace->find_problem(problem), unwatched));
  if (!fresh->fault.empty()) {
    throw Refusal(Refusal::Kind::invalid,
                  "Nothing was judged again, since the problem cannot be read. " + fresh->fault);
  }
  problems[problem] = fresh;
  records_->outdate(problem);
  publish(old->workspace, std::move(problems), old->overrides);
}

std::string Service::stamp_of_files(const Course& course) const {
  std::string stamp;
  for (const fs::path& file :
       {course.file, course.file.parent_path() / "overrides.yaml", roster_, staff_}) {
    struct stat facts {};
    ::stat(file.c_str(), &facts);
    stamp += fmt::format("{} {} {} {};", facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                         facts.st_ctim.tv_nsec);
  }
  return stamp;
}

void Service::follow_files(const std::stop_token& closing, std::string in_force) {
  const engine::StopScope scope(closing);
  for (std::string seen = in_force; !closing.stop_requested();) {
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
    // A change is read only once it looks the same twice, since the file may still be being saved.
    const std::string stamp = stamp_of_files(edition()->course());
    if (stamp != std::exchange(seen, stamp) || stamp == std::exchange(in_force, stamp)) continue;
    std::string trouble;
    try {
      trouble = read_files();
    } catch (const engine::Cancelled&) {
      return;
    }
    if (!trouble.empty()) log_("a change is not in force: " + trouble);
    const std::lock_guard lock(mutex_);
    trouble_ = trouble;
  }
}

std::string Service::read_files() {
  const std::lock_guard lock(editing_);
  const std::shared_ptr<const Edition> old = edition();
  std::vector<std::string> troubles;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const std::exception& failure) {
      troubles.emplace_back(failure.what());
    }
  };
  attempt([&] {
    accounts_.follow(roster_, staff_, old->course().encoding);
    publish(old->workspace, old->problems, old->overrides);
  });
  attempt([&] {
    std::string text = read_file(old->course().file);
    if (text == course_text_)
      return publish(old->workspace, old->problems, overrides_of(old->course()));
    const std::shared_ptr<Workspace> workspace = old->workspace->read_again();
    publish(workspace, serve_problems(*workspace, unwatched), overrides_of(workspace->course()));
    course_text_ = std::move(text);
    if (workspace->has_old_languages()) log_(old_languages_notice);
  });
  return join(troubles, "\n");
}

void Service::publish(const std::shared_ptr<Workspace>& workspace, ServedProblems problems,
                      std::vector<classroom::Override> overrides) {
  const auto fresh = std::make_shared<const Edition>(workspace, std::move(problems),
                                                     std::move(overrides), records_->accounts());
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Edition> old = std::exchange(edition_, fresh);
  lock.unlock();
  if (old && old->problems == fresh->problems) return;
  for (const auto& [id, served] : fresh->problems) {
    if (!served->fault.empty()) log_(fmt::format("{} cannot be judged: {}", id, served->fault));
  }
  marker_.catch_up();
}

}  // namespace judge::app
