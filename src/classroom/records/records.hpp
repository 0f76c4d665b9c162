#pragma once

/// All that `judge serve` must not lose, in one SQLite file: who may sign in, what they handed in,
/// and what came of it. docs/operator/server.md describes the tables. A call that changes something
/// returns only once the change is on the disk, and throws if it is not. Any thread may make any
/// call.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/verdict.hpp"
#include "course/calendar.hpp"
#include "engine/submission/submission.hpp"

namespace judge::classroom {

constexpr std::string_view records_file_name = "judge.sqlite";

struct Account {
  /// 0 until it is stored.
  std::int64_t number = 0;
  /// The id by which the marks and the overrides name the person.
  std::string id;
  std::string name;
  std::string email;
  /// A second id from the roster, such as a login. It may be empty.
  std::string other_id;
  bool is_staff = false;
  /// False for someone who has been taken off the roster.
  bool is_active = true;
  std::string code_hash;

  bool operator==(const Account&) const = default;
};

/// What judging an attempt came to.
struct Outcome {
  Verdict verdict = Verdict::je;
  /// The verdict on only the tests that students may see.
  Verdict open_verdict = Verdict::je;
  std::optional<double> score;
  /// A digest of the problem, its settings and the build of judge that gave this outcome.
  std::string basis;
  /// There is no diagnosis or failing input still to look for.
  bool is_explained = false;
};

struct Attempt {
  /// The number on the receipt. No number is ever used twice.
  std::int64_t number = 0;
  std::int64_t account = 0;
  /// Empty in a course without assignments.
  std::string assignment;
  std::string problem;
  course::Instant time;
  /// The names of the files that were sent, and their SHA-256 as on the receipt.
  std::string name;
  std::string hash;
  /// What was done to make a program of them, each as a printable sentence.
  std::vector<std::string> repairs;
  /// Empty until it has been judged.
  std::optional<Outcome> outcome;
};

/// What a student has typed for a problem.
struct Draft {
  std::vector<File> files;
  std::string input;
};

class Records {
 public:
  enum class Access { read, write };

  /// With write access, it creates the file if need be. Throws if the file is not judge's, or has
  /// another format.
  Records(const fs::path& file, Access access);
  ~Records();

  std::vector<Account> accounts() const;
  std::optional<Account> account(std::int64_t number) const;
  /// These two find only active accounts. A session ends when its account gets a new code.
  std::optional<Account> account_with_code(const std::string& code_hash) const;
  std::optional<Account> account_in_session(const std::string& hash, course::Instant now) const;
  /// Adds or changes all the accounts in one transaction. If `before_commit` throws, none changes.
  void save_accounts(const std::vector<Account>& accounts,
                     const std::function<void()>& before_commit);
  /// Only the account's latest sessions are kept.
  void open_session(const std::string& hash, const Account& account, course::Instant end);
  void close_session(const std::string& hash);

  /// Returns the attempt's number. `sent` has the files as they arrived.
  std::int64_t add_attempt(const Attempt& attempt, const std::vector<File>& sent,
                           const Submission& program);
  /// Oldest first.
  std::vector<Attempt> attempts() const;
  std::vector<Attempt> attempts_of(std::int64_t account) const;
  std::optional<Attempt> attempt(std::int64_t number) const;
  std::vector<File> sent_files(std::int64_t attempt) const;
  Submission program(std::int64_t attempt) const;
  /// The size of all the account's attempts together.
  Bytes size_of_work(std::int64_t account) const;

  /// Only the build that wrote the details gets them back, so their form is free to change.
  void save_outcome(std::int64_t attempt, const Outcome& outcome, const std::string& details);
  std::optional<std::string> details(std::int64_t attempt) const;
  /// Clears the basis of the problem's outcomes, so that they are judged again even after a
  /// restart.
  void outdate(const std::string& problem);

  void save_draft(std::int64_t account, const std::string& problem, const Draft& draft);
  Draft draft(std::int64_t account, const std::string& problem) const;

 private:
  class Database;
  std::unique_ptr<Database> database_;
};

}  // namespace judge::classroom
