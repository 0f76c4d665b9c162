#include "classroom/roster/keys.hpp"
#include <fmt/core.h>
#include <algorithm>
#include "base/strings.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

void add_name_keys(Keys& keys, const std::string& name) {
  for (std::string& key : name_keys(name)) keys.names.insert(std::move(key));
}

/// A site's own numbers are kept apart from student numbers, which they may equal by chance.
void add_site_keys(Keys& keys, Layout site, const std::string& id) {
  if (id.empty()) return;
  keys.site.insert(fmt::format("{} {}", to_string(site), id_key(id)));
  if (site == Layout::canvas) keys.numbers.insert(id_key(id));
}

}  // namespace

void add_id_keys(Keys& keys, const std::string& id) {
  const std::string key = id_key(id);
  if (key.empty()) return;
  (contains(key, '@') ? keys.emails : keys.ids).insert(key);
  // A folder is often named after the first half of an address.
  keys.logins.insert(key.substr(0, key.find('@')));
  keys.numbers.insert(key);
}

Keys keys_of(const Student& student, Layout layout) {
  Keys keys;
  if (layout == Layout::canvas || layout == Layout::moodle) {
    add_site_keys(keys, layout, student.lms_id);
  } else {
    if (layout != Layout::gradescope) add_id_keys(keys, student.id);
    add_id_keys(keys, student.lms_id);
  }
  add_id_keys(keys, student.email);
  add_name_keys(keys, student.name);
  return keys;
}

Keys keys_of(const Person& person, std::optional<Layout> site) {
  Keys keys;
  if (site) add_site_keys(keys, *site, person.lms_id);
  for (const std::string& id : person.ids) add_id_keys(keys, id);
  add_id_keys(keys, person.email);
  add_name_keys(keys, person.name);
  return keys;
}

Keys keys_of(const std::string& who) {
  Keys keys;
  add_id_keys(keys, who);
  if (contains(who, '@')) return {.emails = keys.emails};
  add_name_keys(keys, who);
  for (const Layout site : {Layout::canvas, Layout::moodle}) add_site_keys(keys, site, who);
  return keys;
}

bool share_a_key(const KeySet& left, const KeySet& right) {
  return std::ranges::any_of(left, [&](const std::string& key) { return right.contains(key); });
}

bool share_any_key(const Keys& left, const Keys& right) {
  return std::ranges::any_of(key_kinds,
                             [&](auto kind) { return share_a_key(left.*kind, right.*kind); });
}

void index_keys(KeyIndex& index, const Keys& keys, size_t place) {
  for (const auto kind : key_kinds) {
    for (const std::string& key : keys.*kind) index.emplace(key, place);
  }
}

std::set<size_t> places_under(const KeyIndex& index, const Keys& keys) {
  std::set<size_t> places;
  for (const auto kind : key_kinds) {
    for (const std::string& key : keys.*kind) {
      for (auto [next, end] = index.equal_range(key); next != end; ++next)
        places.insert(next->second);
    }
  }
  return places;
}

}  // namespace judge::classroom
