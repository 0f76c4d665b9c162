#include "classroom/records/admission.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/display.hpp"
#include "classroom/roster/enrolment.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

Account account_for(const Person& person, bool is_staff) {
  std::vector<std::string> ids = person.ids;
  if (!person.lms_id.empty()) ids.push_back(person.lms_id);
  return {.id = !person.ids.empty()     ? ids.front()
                : !person.email.empty() ? person.email
                                        : person.label(),
          .name = person.label(),
          .email = person.email,
          .other_id = ids.size() > (person.ids.empty() ? 0U : 1U) ? ids.back() : "",
          .is_staff = is_staff};
}

/// What a person is known by. A part is empty if the roster lacks it.
struct Identity {
  std::string id;
  std::string email;
  std::string name;

  explicit Identity(const Account& account)
      : id(account.id == account.email || account.id == account.name ? "" : id_key(account.id)),
        email(id_key(account.email)),
        name(plain_key(account.name)) {}
};

bool differ(const std::string& left, const std::string& right) {
  return !left.empty() && !right.empty() && left != right;
}

class RosterFollower {
 public:
  RosterFollower(const Roster& roster, bool is_staff, std::vector<Account>& accounts)
      : roster_(roster), accounts_(accounts) {
    for (size_t place = 0; place < accounts.size(); ++place) {
      if (accounts[place].is_staff != is_staff) continue;
      accounts[place].is_active = false;
      const Identity& known = known_.emplace(place, accounts[place]).first->second;
      by_id_.emplace(id_key(accounts[place].id), place);
      if (!known.email.empty()) by_email_.emplace(known.email, place);
      by_name_.emplace(known.name, place);
    }
  }

  void admit(const Person& person, Account fresh) {
    for (const std::string& key : std::set{id_key(fresh.id), id_key(fresh.email)}) {
      const auto [first, is_new] = rows_.emplace(key, person.row);
      if (key.empty() || is_new) continue;
      fail(person,
           fmt::format("this row cannot be told from line {}",
                       roster_.sheet.rows[first->second].line),
           "Give each person an id or an address of their own.");
    }
    const std::optional<size_t> place = find(person, fresh);
    if (!place) return accounts_.push_back(std::move(fresh));
    Account& old = accounts_[*place];
    if (old.is_active) {
      fail(person,
           fmt::format("both this row and an earlier one could be {}", printable_line(old.name)),
           "Keep the id and the address that each person had.");
    }
    fresh.number = old.number;
    fresh.code_hash = old.code_hash;
    old = std::move(fresh);
  }

 private:
  std::optional<size_t> find(const Person& person, const Account& fresh) const {
    const Identity now(fresh);
    if (const auto same = by_id_.find(id_key(fresh.id)); same != by_id_.end()) {
      const Identity& old = known_.at(same->second);
      // An equal id is not enough, since ids that only number the rows shift when a row is added.
      const bool has_others_address = by_email_.contains(now.email) && old.email != now.email;
      const bool is_same = old.name == now.name ? !has_others_address
                           : !old.email.empty() && !now.email.empty()
                               ? old.email == now.email
                               : !by_name_.contains(now.name);
      if (is_same) return same->second;
      fail(person,
           fmt::format("the id {} was that of {}, and this row seems to be someone else",
                       printable_line(fresh.id), printable_line(accounts_[same->second].name)),
           "Give a new person a new id. For the same person, change the name first and then the "
           "address.");
    }
    if (const auto same = by_email_.find(now.email); same != by_email_.end()) return same->second;
    if (by_name_.count(now.name) != 1) return std::nullopt;
    const size_t place = by_name_.find(now.name)->second;
    const Identity& old = known_.at(place);
    if (differ(old.id, now.id) || differ(old.email, now.email)) return std::nullopt;
    return place;
  }

  [[noreturn]] void fail(const Person& person, const std::string& message,
                         const std::string& remedy) const {
    throw Error(roster_.sheet.where(person.row), message, remedy);
  }

  const Roster& roster_;
  std::vector<Account>& accounts_;
  /// These four maps describe the accounts as they were before, by their places.
  std::map<size_t, Identity> known_;
  std::map<std::string, size_t> by_id_;
  std::map<std::string, size_t> by_email_;
  std::multimap<std::string, size_t> by_name_;
  /// The row that has each id and address.
  std::map<std::string, size_t> rows_;
};

}  // namespace

void follow_roster(const Roster& roster, bool is_staff, std::vector<Account>& accounts) {
  RosterFollower follower(roster, is_staff, accounts);
  const std::map<size_t, size_t> repeats = find_repeats(roster);
  for (size_t index = 0; index < roster.people.size(); ++index) {
    if (!repeats.contains(index))
      follower.admit(roster.people[index], account_for(roster.people[index], is_staff));
  }
}

}  // namespace judge::classroom
