// Attempts, their outcomes, and drafts.

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "classroom/records/database.hpp"
#include "engine/host/host.hpp"

namespace judge::classroom {
namespace {

const std::string select_attempts =
    "SELECT number, account, assignment, problem, time, name, hash, repairs, verdict, "
    "open_verdict, "
    "score, basis, is_explained FROM attempts LEFT JOIN outcomes ON attempt = number ";

Verdict verdict_named(const std::string& code) {
  for (int each = 0; each < static_cast<int>(Verdict::je); ++each) {
    if (to_string(static_cast<Verdict>(each)) == code) return static_cast<Verdict>(each);
  }
  return Verdict::je;
}

Attempt attempt_in(SQLite::Statement& row) {
  const auto text = [&](int column) { return row.getColumn(column).getString(); };
  Attempt attempt{row.getColumn(0).getInt64(),
                  row.getColumn(1).getInt64(),
                  text(2),
                  text(3),
                  course::Instant(std::chrono::seconds(row.getColumn(4).getInt64())),
                  text(5),
                  text(6),
                  split_lines(text(7))};
  if (row.isColumnNull(8)) return attempt;
  attempt.outcome = {
      verdict_named(text(8)), verdict_named(text(9)),
      row.isColumnNull(10) ? std::nullopt : std::optional(row.getColumn(10).getDouble()), text(11),
      row.getColumn(12).getInt() != 0};
  return attempt;
}

File file_in(SQLite::Statement& row) {
  return {row.getColumn(0).getString(), row.getColumn(1).getString()};
}

std::string text_in(SQLite::Statement& row) { return row.getColumn(0).getString(); }

std::int64_t number_in(SQLite::Statement& row) { return row.getColumn(0).getInt64(); }

const std::string& this_build() {
  static const std::string build = sha256(engine::host::build_id()).hex();
  return build;
}

}  // namespace

std::int64_t Records::add_attempt(const Attempt& attempt, const std::vector<File>& sent,
                                  const Submission& program) {
  std::vector<File> files = sent;
  for (const File& file : program.files) {
    if (!contains(sent, file)) files.push_back(file);
  }
  std::int64_t size = 0;
  for (const File& file : files) size += std::ssize(file.name) + std::ssize(file.content);
  std::int64_t number = 0;
  database_->in_transaction([&] {
    database_->change("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      attempt.account, attempt.assignment, attempt.problem, attempt.time,
                      attempt.name, attempt.hash, join(attempt.repairs, "\n"), program.entry_point,
                      size);
    number = database_->rows("SELECT last_insert_rowid()", number_in).front();
    for (const File& file : files) {
      database_->change("INSERT INTO files VALUES (?, ?, ?, ?, ?)", number,
                        std::int64_t{contains(sent, file)},
                        std::int64_t{contains(program.files, file)}, file.name, Blob{file.content});
    }
  });
  return number;
}

std::vector<Attempt> Records::attempts() const {
  return database_->rows(select_attempts + "ORDER BY number", attempt_in);
}

std::vector<Attempt> Records::attempts_of(std::int64_t account) const {
  return database_->rows(select_attempts + "WHERE account = ? ORDER BY number", attempt_in,
                         account);
}

std::optional<Attempt> Records::attempt(std::int64_t number) const {
  return database_->row(select_attempts + "WHERE number = ?", attempt_in, number);
}

std::vector<File> Records::sent_files(std::int64_t attempt) const {
  return database_->rows(
      "SELECT name, content FROM files WHERE attempt = ? AND was_sent ORDER BY name", file_in,
      attempt);
}

Submission Records::program(std::int64_t attempt) const {
  return {.files = database_->rows(
              "SELECT name, content FROM files WHERE attempt = ? AND is_judged ORDER BY name",
              file_in, attempt),
          .entry_point =
              database_->row("SELECT entry_point FROM attempts WHERE number = ?", text_in, attempt)
                  .value_or("")};
}

Bytes Records::size_of_work(std::int64_t account) const {
  return {static_cast<std::uint64_t>(
      database_->rows("SELECT sum(size) FROM attempts WHERE account = ?", number_in, account)
          .front())};
}

void Records::save_outcome(std::int64_t attempt, const Outcome& outcome,
                           const std::string& details) {
  database_->in_transaction([&] {
    database_->change("REPLACE INTO outcomes VALUES (?, ?, ?, ?, ?, ?)", attempt,
                      std::string(to_string(outcome.verdict)),
                      std::string(to_string(outcome.open_verdict)), outcome.score, outcome.basis,
                      std::int64_t{outcome.is_explained});
    database_->change("REPLACE INTO details VALUES (?, ?, ?)", attempt, this_build(),
                      Blob{details});
  });
}

std::optional<std::string> Records::details(std::int64_t attempt) const {
  return database_->row("SELECT content FROM details WHERE attempt = ? AND build = ?", text_in,
                        attempt, this_build());
}

void Records::outdate(const std::string& problem) {
  database_->change(
      "UPDATE outcomes SET basis = '' WHERE attempt IN (SELECT number FROM attempts WHERE problem "
      "= ?)",
      problem);
}

void Records::save_draft(std::int64_t account, const std::string& problem, const Draft& draft) {
  std::vector<File> files = draft.files;
  // The input is the row without a name.
  files.push_back({"", draft.input});
  database_->in_transaction([&] {
    database_->change("DELETE FROM drafts WHERE account = ? AND problem = ?", account, problem);
    for (const File& file : files) {
      database_->change("INSERT INTO drafts VALUES (?, ?, ?, ?)", account, problem, file.name,
                        Blob{file.content});
    }
  });
}

Draft Records::draft(std::int64_t account, const std::string& problem) const {
  Draft draft{database_->rows(
      "SELECT name, content FROM drafts WHERE account = ? AND problem = ? ORDER BY rowid", file_in,
      account, problem)};
  if (draft.files.empty()) return draft;
  draft.input = std::move(draft.files.back().content);
  draft.files.pop_back();
  return draft;
}

}  // namespace judge::classroom
