#pragma once

/// Who may sign in. The records hold only the hash of each person's code. The codes themselves are
/// in three sheets in the data folder, which the teacher may remove once they have been sent out.

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "classroom/records/records.hpp"

namespace judge::app {

using classroom::Account;

constexpr std::string_view student_links_file = "links.csv";
constexpr std::chrono::days session_length{30};

course::Instant time_now();

class Accounts {
 public:
  /// `url` is the server's, as people reach it.
  Accounts(classroom::Records& records, fs::path folder, std::string url)
      : records_(records), folder_(std::move(folder)), url_(std::move(url)) {}

  /// Brings the accounts into line with the two rosters. Without a roster of the staff, they share
  /// one account.
  void follow(const fs::path& students, const fs::path& staff, const std::string& encoding);
  /// Ends the person's code and sessions, and returns their new link.
  std::string reissue(std::int64_t account);
  /// The link of the first member of staff. If their code is no longer in a sheet, they get a new
  /// one.
  std::string staff_link();

  /// Finds the account that has this code, which may be typed with spaces and in capitals.
  std::optional<Account> with_code(const std::string& code) const;
  /// Returns the session's secret.
  std::string sign_in(const Account& account);
  std::optional<Account> in_session(const std::string& secret) const;
  void sign_out(const std::string& secret);

 private:
  /// The codes that the sheets hold, by their hashes.
  std::map<std::string, std::string> read_codes() const;
  /// Gives a code to each account that has none, and writes the records and the sheets.
  void save(std::vector<Account>& accounts);
  std::string link_for(const std::string& code) const;

  classroom::Records& records_;
  fs::path folder_;
  std::string url_;
  std::recursive_mutex changing_;
};

}  // namespace judge::app
