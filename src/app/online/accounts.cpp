#include "app/online/accounts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/online/secrets.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "classroom/records/admission.hpp"
#include "report/csv/csv.hpp"

namespace judge::app {
namespace {

constexpr std::string_view staff_links_file = "staff-links.csv";
/// The links of removed people are kept, so that someone who returns to the roster keeps theirs.
constexpr std::string_view removed_links_file = "removed-links.csv";
constexpr std::string_view links_files[] = {student_links_file, staff_links_file,
                                            removed_links_file};

std::string_view links_file_for(const Account& account) {
  return !account.is_active ? removed_links_file
         : account.is_staff ? staff_links_file
                            : student_links_file;
}

classroom::Roster roster_of_shared_account() {
  return {.people = {{.name = "Staff", .ids = {"staff"}}}};
}

void write_private_file(const fs::path& file, const std::string& content) {
  if (!file_exists(file)) write_file(file, "");
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  write_file(file, content);
}

}  // namespace

course::Instant time_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

void Accounts::follow(const fs::path& students, const fs::path& staff,
                      const std::string& encoding) {
  const std::lock_guard lock(changing_);
  std::vector<Account> accounts = records_.accounts();
  classroom::follow_roster(classroom::read_roster(students, {}, encoding), false, accounts);
  classroom::follow_roster(
      staff.empty() ? roster_of_shared_account() : classroom::read_roster(staff, {}, encoding),
      true, accounts);
  save(accounts);
}

std::string Accounts::reissue(std::int64_t account) {
  const std::lock_guard lock(changing_);
  std::vector<Account> accounts = records_.accounts();
  Account& changed = *std::ranges::find(accounts, account, &Account::number);
  changed.code_hash.clear();
  save(accounts);
  return link_for(read_codes().at(changed.code_hash));
}

std::string Accounts::staff_link() {
  const std::lock_guard lock(changing_);
  const std::vector<Account> accounts = records_.accounts();
  const Account& first = *std::ranges::find(accounts, staff_links_file, links_file_for);
  const std::string code = read_codes()[first.code_hash];
  return code.empty() ? reissue(first.number) : link_for(code);
}

std::optional<Account> Accounts::with_code(const std::string& code) const {
  return records_.account_with_code(hash_of_secret(to_lower(join(split_words(code), ""))));
}

std::string Accounts::sign_in(const Account& account) {
  std::string secret = new_secret();
  records_.open_session(hash_of_secret(secret), account, time_now() + session_length);
  return secret;
}

std::optional<Account> Accounts::in_session(const std::string& secret) const {
  return records_.account_in_session(hash_of_secret(secret), time_now());
}

void Accounts::sign_out(const std::string& secret) {
  records_.close_session(hash_of_secret(secret));
}

std::map<std::string, std::string> Accounts::read_codes() const {
  std::map<std::string, std::string> codes;
  for (const std::string_view name : links_files) {
    if (!file_exists(folder_ / name)) continue;
    // Every word is hashed, and the hash tells whose code it is. So the sheet's form does not
    // matter, even if a spreadsheet has saved it again.
    std::string text = decode_text(read_file(folder_ / name), "").text;
    std::ranges::replace_if(
        text, [](char c) { return !is_digit(c) && !is_ascii_letter(c); }, ' ');
    for (const std::string& word : split_words(text)) codes[hash_of_secret(word)] = word;
  }
  return codes;
}

void Accounts::save(std::vector<Account>& accounts) {
  std::map<std::string, std::string> codes = read_codes();
  std::map<std::string_view, std::string> rows;
  for (Account& account : accounts) {
    if (account.code_hash.empty()) {
      const std::string fresh = new_secret();
      codes[account.code_hash = hash_of_secret(fresh)] = fresh;
    }
    const std::string& code = codes[account.code_hash];
    rows[links_file_for(account)] += fmt::format(
        "{},{},{},{},{}\n", report::text_cell(account.id), report::text_cell(account.name),
        report::text_cell(account.email), code.empty() ? "" : link_for(code), code);
  }
  // The sheets come first, so that no account is ever left with a code that nobody knows.
  records_.save_accounts(accounts, [&] {
    for (const std::string_view name : links_files) {
      if (!rows.contains(name) && !file_exists(folder_ / name)) continue;
      write_private_file(folder_ / name,
                         report::marked_if_needed("id,name,email,link,code\n" + rows[name]));
    }
  });
}

std::string Accounts::link_for(const std::string& code) const { return url_ + "/login/" + code; }

}  // namespace judge::app
