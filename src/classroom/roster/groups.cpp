// Gives the work that was handed in under a group's name to the group's members.

#include <fmt/core.h>

#include <algorithm>

#include "base/strings.hpp"
#include "classroom/roster/enrolment.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

/// The places of the students who may be groups, by the plain keys of their names.
class GroupFolders {
 public:
  GroupFolders(const Class& found, const Roster& roster) : students_(found.students) {
    for (size_t place = 0; place < students_.size(); ++place) {
      const Student& student = students_[place];
      if (student.is_absent || !student.group.empty()) continue;
      places_[plain_key(student.name)].push_back(place);
    }
    places_.erase("");
    // Work that is named like one of the people is that person's, and no group's. So is work that
    // is named like their id, except on Moodle and Canvas: names there are never student numbers,
    // so a number is a group's.
    const bool has_ids = found.layout != Layout::moodle && found.layout != Layout::canvas;
    for (const Person& person : roster.people) {
      places_.erase(plain_key(person.name));
      for (const std::string& id : person.ids) {
        if (has_ids) places_.erase(plain_key(id));
      }
    }
  }

  /// Course sites drop some punctuation from a name, so it counts only to tell "1-1" from "11".
  std::optional<size_t> find(const std::string& name) const {
    const auto found = places_.find(plain_key(name));
    if (found == places_.end()) return std::nullopt;
    std::vector<size_t> places = found->second;
    if (places.size() > 1) {
      std::erase_if(places, [&](size_t place) {
        return plain_words(students_[place].name) != plain_words(name);
      });
    }
    return places.size() == 1 ? std::optional(places.front()) : std::nullopt;
  }

  /// Moodle's folder for those who are in no group has no number, whatever its name.
  std::optional<size_t> moodle_default() const {
    std::vector<size_t> found;
    for (const auto& [key, places] : places_) {
      const std::string& number = students_[places.front()].lms_id;
      if (number.empty() || number == "0") found.push_back(places.front());
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
  }

 private:
  const std::vector<Student>& students_;
  std::map<std::string, std::vector<size_t>> places_;
};

struct GroupMembers {
  /// The group's name as the roster spells it.
  std::string name;
  std::vector<size_t> people;
};

}  // namespace

void Enrolment::split_groups(const Roster& roster) {
  if (!roster.has_groups) return;
  const GroupFolders folders(class_, roster);
  const std::map<size_t, size_t> repeats = find_repeats(roster);
  // By the person's first row: the places of their groups' work, and whether they have any group.
  std::map<size_t, std::vector<size_t>> works;
  std::set<size_t> grouped;
  std::map<size_t, GroupMembers> groups;
  for (size_t row = 0; row < roster.people.size(); ++row) {
    const size_t person = repeats.contains(row) ? repeats.at(row) : row;
    for (const std::string& name : groups_of(roster.people[row])) {
      grouped.insert(person);
      const std::optional<size_t> work = folders.find(name);
      if (!work || contains(works[person], *work)) continue;
      if (works[person].empty()) groups[*work].people.push_back(person);
      works[person].push_back(*work);
      groups[*work].name = name;
    }
  }
  const std::optional<size_t> rest =
      class_.layout == Layout::moodle ? folders.moodle_default() : std::nullopt;
  if (rest && !groups.contains(*rest) &&
      (!groups.empty() || plain_key(class_.students[*rest].name) == "defaultgroup")) {
    default_group_ = groups[*rest].name = class_.students[*rest].name;
    for (size_t person = 0; person < roster.people.size(); ++person) {
      if (grouped.contains(person) || repeats.contains(person)) continue;
      groups[*rest].people.push_back(person);
    }
  }
  for (const auto& [work, group] : groups) {
    const std::vector<size_t> places = share_work(work, group.name, roster, group.people);
    for (size_t index = 0; index < places.size(); ++index) {
      const std::vector<size_t>& own = works[group.people[index]];
      if (own.size() < 2) continue;
      const auto name_of = [&](size_t each) { return groups.at(each).name; };
      doubt_student(places[index], "A student is in several groups",
                    fmt::format("is in {}, which each handed in work, and has the mark of {}",
                                join(transformed(own, name_of), " and "), group.name),
                    fmt::format("Leave only one of them in {}.", roster.sheet.file));
      class_.doubts.back().override_keys = engine::manual_score;
    }
  }
}

std::vector<std::size_t> Enrolment::share_work(std::size_t group, const std::string& name,
                                               const Roster& roster,
                                               const std::vector<std::size_t>& people) {
  if (people.empty()) return {};
  const Student work = class_.students[group];
  places_.erase(work.id);
  std::vector<size_t> places;
  std::vector<std::string> ids;
  for (const size_t index : people) {
    const Person& person = roster.people[index];
    Student member = work;
    member.id = unused_id(person);
    member.name = person.label();
    member.group = name;
    member.lms_id.clear();
    if (class_.layout == Layout::canvas) member.uploader = work.lms_id;
    const size_t place = places.empty() ? group : keys_.size();
    keys_.resize(std::max(keys_.size(), place + 1));
    class_.students.resize(keys_.size());
    places_.emplace(member.id, place);
    places.push_back(place);
    ids.push_back(member.id);
    class_.students[place] = std::move(member);
    keys_[place] = {};
    learn(place, roster, person);
  }
  for (Doubt& doubt : class_.doubts) {
    if (std::erase(doubt.students, work.id) > 0) append(doubt.students, ids);
  }
  return places;
}

void Enrolment::learn_groups(std::size_t student, const Person& person) {
  for (const std::string& name : groups_of(person)) members_[plain_key(name)].insert(student);
}

std::vector<std::size_t> Enrolment::members_of(const std::string& group) const {
  const std::string key = plain_key(group);
  if (key.empty()) return {};
  std::set<size_t> places = members_.contains(key) ? members_.at(key) : std::set<size_t>();
  for (size_t place = 0; place < class_.students.size(); ++place) {
    const std::string& own = class_.students[place].group;
    if (!own.empty() && plain_key(own) == key) places.insert(place);
  }
  return {places.begin(), places.end()};
}

/// The list of participants has every group of the course, but an assignment may use only some, and
/// puts everyone else in the default group. That is suspected when someone is in several groups.
void Enrolment::doubt_default_group(const Roster& roster, const Pairing& pairing) {
  const auto has_several = [](const Person& person) { return groups_of(person).size() > 1; };
  if (default_group_.empty() || std::ranges::none_of(roster.people, has_several)) return;
  for (const std::optional<size_t>& place : pairing.students) {
    if (!place || !class_.students[*place].is_absent) continue;
    doubt_student(*place, "A student may be in Moodle's default group",
                  fmt::format("has 0, since no group of theirs handed in work, but is in '{}' if "
                              "the assignment does not use those groups",
                              default_group_),
                  "Give the assignment's grading worksheet, which names each student's group.");
    class_.doubts.back().override_keys = engine::manual_score;
  }
}

void Enrolment::doubt_lone_members(const Roster& roster, const Pairing& pairing) {
  std::vector<std::string> working;
  for (const Student& student : class_.students) {
    if (!student.group.empty() && !student.is_absent) working.push_back(student.group);
  }
  std::multiset<std::string> named;
  for (const Person& person : roster.people) {
    for (const std::string& name : groups_of(person)) named.insert(name);
  }
  for (size_t row = 0; row < roster.people.size(); ++row) {
    const std::optional<size_t> place = pairing.students[row];
    if (!place || !class_.students[*place].is_absent) continue;
    for (const std::string& name : groups_of(roster.people[row])) {
      const std::string hint = named.count(name) == 1 ? did_you_mean(name, working) : "";
      if (hint.empty()) continue;
      doubt_student(*place, "A group's name may be misspelt",
                    fmt::format("has 0 as the only member of '{}', which handed in nothing", name),
                    fmt::format("{} If so, correct it in {}.", hint, roster.sheet.file));
      class_.doubts.back().override_keys = engine::manual_score;
    }
  }
}

}  // namespace judge::classroom
