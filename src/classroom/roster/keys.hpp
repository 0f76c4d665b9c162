#pragma once

// The names, ids and addresses by which one person is recognised in a download and in a sheet.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include "classroom/class.hpp"
#include "classroom/roster/roster.hpp"

namespace judge::classroom {

using KeySet = std::set<std::string>;

/// What someone is known by, from the surest kind to the least sure.
struct Keys {
  KeySet site, emails, ids, logins, names, numbers;
};

constexpr KeySet Keys::*key_kinds[] = {&Keys::site,   &Keys::emails, &Keys::ids,
                                       &Keys::logins, &Keys::names,  &Keys::numbers};

Keys keys_of(const Student& student, Layout layout);
Keys keys_of(const Person& person, std::optional<Layout> site);
/// The keys of an id, an address or a name that a teacher has typed.
Keys keys_of(const std::string& who);
void add_id_keys(Keys& keys, const std::string& id);

bool share_a_key(const KeySet& left, const KeySet& right);
/// Only keys of the same kind are compared.
bool share_any_key(const Keys& left, const Keys& right);

/// Places in a list of people, under each of their keys.
using KeyIndex = std::multimap<std::string, std::size_t>;

void index_keys(KeyIndex& index, const Keys& keys, std::size_t place);
/// The places under any of the keys, of whatever kind.
std::set<std::size_t> places_under(const KeyIndex& index, const Keys& keys);

}  // namespace judge::classroom
