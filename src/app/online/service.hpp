#pragma once

/// Everything behind `judge serve` but the web. A Service holds the records, keeps up with the
/// course's files, and judges what has been handed in. student_desk.hpp and staff_desk.hpp have
/// what people can ask of it. Any thread may use it.

#include <memory>
#include <mutex>
#include <thread>

#include "app/online/marker.hpp"
#include "base/fd.hpp"

namespace judge::app {

struct ServeRequest {
  std::string roster;
  /// A roster of the staff. It may be empty.
  std::string staff;
  std::string data = "served";
};

/// Like for_grading, for the server's data and rosters. Throws if the options ask for no sandbox.
WorkspaceOptions for_serving(WorkspaceOptions options, const ServeRequest& request);

/// Why a request is not granted, as whole sentences for whoever made it.
struct Refusal : std::runtime_error {
  enum class Kind { invalid, forbidden, not_found, too_large, too_often, no_room };

  Refusal(Kind why, const std::string& message) : std::runtime_error(message), kind(why) {}
  /// The answer is the same whether the thing does not exist, has not opened, or is someone else's.
  static Refusal not_found() {
    return {Kind::not_found, "There is no such page, or it is not open to you."};
  }

  Kind kind;
};

/// What the staff are told while Workspace::has_old_languages.
constexpr const char* old_languages_notice =
    "The change to 'languages' in judge.yaml is not in force, so judge grade may give other marks "
    "than these. Restart the server. No work is lost, and nobody has to sign in again.";

class Service {
 public:
  /// Opens the problems, and takes up the work that was waiting. `url` is as in Accounts. Throws if
  /// another server has the data folder.
  Service(const std::shared_ptr<Workspace>& workspace, const ServeRequest& request,
          const std::string& url, const OnStep& on_step, Log log);

  std::shared_ptr<const Edition> edition() const;
  /// Reads the package again, and judges every attempt at it again.
  void rejudge(const std::string& problem);
  /// Why the latest change to the course's files is not in force. Empty if it is.
  std::string trouble() const;

  void log(const std::string& line) const { log_(line); }
  const fs::path& folder() const { return folder_; }
  const std::shared_ptr<classroom::Records>& records() const { return records_; }
  Accounts& accounts() { return accounts_; }
  Marker& marker() { return marker_; }
  /// Held while an attempt is counted and stored, so that two at once cannot pass a limit.
  std::mutex& receiving() { return receiving_; }

 private:
  /// Differs once any of the files that an edition is read from has changed.
  std::string stamp_of_files(const Course& course) const;
  void follow_files(const std::stop_token& closing, std::string in_force);
  /// Returns what was wrong. A file with a mistake does not keep the others from being read.
  std::string read_files();
  void publish(const std::shared_ptr<Workspace>& workspace, ServedProblems problems,
               std::vector<classroom::Override> overrides);

  const Log log_;
  const fs::path roster_;
  const fs::path staff_;
  const fs::path folder_;
  Fd lock_;
  const std::shared_ptr<classroom::Records> records_;
  Accounts accounts_;
  std::mutex receiving_;
  /// Lets one thread at a time make an edition, and guards `course_text_`.
  std::mutex editing_;
  std::string course_text_;
  /// Guards the two members below it.
  mutable std::mutex mutex_;
  std::shared_ptr<const Edition> edition_;
  std::string trouble_;
  Marker marker_;
  std::jthread follower_;
};

}  // namespace judge::app
