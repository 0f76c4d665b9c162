// Accounts and sessions.

#include "classroom/records/database.hpp"

namespace judge::classroom {
namespace {

constexpr std::int64_t most_sessions_of_one = 20;
const std::string select_accounts =
    "SELECT number, id, name, email, other_id, is_staff, is_active, code_hash FROM accounts ";

Account account_in(SQLite::Statement& row) {
  return {row.getColumn(0).getInt64(),    row.getColumn(1).getString(),
          row.getColumn(2).getString(),   row.getColumn(3).getString(),
          row.getColumn(4).getString(),   row.getColumn(5).getInt() != 0,
          row.getColumn(6).getInt() != 0, row.getColumn(7).getString()};
}

}  // namespace

std::vector<Account> Records::accounts() const {
  return database_->rows(select_accounts + "ORDER BY number", account_in);
}

std::optional<Account> Records::account(std::int64_t number) const {
  return database_->row(select_accounts + "WHERE number = ?", account_in, number);
}

std::optional<Account> Records::account_with_code(const std::string& code_hash) const {
  return database_->row(select_accounts + "WHERE is_active AND code_hash = ?", account_in,
                        code_hash);
}

std::optional<Account> Records::account_in_session(const std::string& hash,
                                                   course::Instant now) const {
  return database_->row(
      select_accounts + "JOIN sessions USING (code_hash) WHERE is_active AND hash = ? AND ends > ?",
      account_in, hash, now);
}

void Records::save_accounts(const std::vector<Account>& accounts,
                            const std::function<void()>& before_commit) {
  database_->in_transaction([&] {
    for (const Account& each : accounts) {
      database_->change("REPLACE INTO accounts VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
                        each.number, each.id, each.name, each.email, each.other_id,
                        std::int64_t{each.is_staff}, std::int64_t{each.is_active}, each.code_hash);
    }
    before_commit();
  });
}

void Records::open_session(const std::string& hash, const Account& account, course::Instant end) {
  database_->in_transaction([&] {
    database_->change("INSERT INTO sessions VALUES (?, ?, ?)", hash, account.code_hash, end);
    database_->change(
        "DELETE FROM sessions WHERE rowid IN "
        "(SELECT rowid FROM sessions WHERE code_hash = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        account.code_hash, most_sessions_of_one);
  });
}

void Records::close_session(const std::string& hash) {
  database_->change("DELETE FROM sessions WHERE hash = ?", hash);
}

}  // namespace judge::classroom
