#include "classroom/roster/enrolment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <tuple>

#include "base/encoding.hpp"
#include "base/strings.hpp"
#include "classroom/roster/names.hpp"

namespace judge::classroom {
namespace {

/// Two people with different ids on one site differ, whatever else they share. Two who both have
/// addresses are not matched by the part before the @.
bool could_be_one(const Keys& left, const Keys& right, KeySet Keys::*kind) {
  if (kind == &Keys::logins && !left.emails.empty() && !right.emails.empty()) return false;
  const auto site_of = [](const Keys& keys) { return split_words(*keys.site.begin()).front(); };
  return left.site.empty() || right.site.empty() || site_of(left) != site_of(right) ||
         share_a_key(left.site, right.site);
}

/// Pairs by one kind of key after another, wherever both sides have just one choice.
class Matchmaker {
 public:
  Matchmaker(const std::vector<Keys>& students, const Roster& roster)
      : students_(students), is_paired_(students.size()) {
    const std::map<size_t, size_t> repeats = find_repeats(roster);
    for (size_t index = 0; index < roster.people.size(); ++index) {
      people_.push_back(repeats.contains(index) ? Keys()
                                                : keys_of(roster.people[index], roster.site));
    }
    pairs.resize(people_.size());
    for (const auto kind : key_kinds) pair_by(kind);
  }

  /// For each person, the place of the student that they were paired with, if any.
  std::vector<std::optional<size_t>> pairs;
  /// For students left without a pair, the people whom they might be.
  std::map<size_t, std::set<size_t>> choices;

 private:
  void pair_by(KeySet Keys::*kind) {
    KeyIndex index;
    for (size_t person = 0; person < people_.size(); ++person) {
      for (const std::string& key : people_[person].*kind) index.emplace(key, person);
    }
    std::map<size_t, std::set<size_t>> found;
    std::map<size_t, size_t> suitors;
    for (size_t student = 0; student < students_.size(); ++student) {
      if (is_paired_[student]) continue;
      const auto earlier = choices.find(student);
      for (const std::string& key : students_[student].*kind) {
        for (auto [next, end] = index.equal_range(key); next != end; ++next) {
          const size_t person = next->second;
          if (earlier != choices.end() && !earlier->second.contains(person)) continue;
          if (!could_be_one(students_[student], people_[person], kind)) continue;
          if (found[student].insert(person).second) ++suitors[person];
        }
      }
    }
    for (const auto& [student, people] : found) {
      const size_t person = *people.begin();
      if (people.size() == 1 && suitors[person] == 1 && !pairs[person]) {
        pairs[person] = student;
        is_paired_[student] = true;
        choices.erase(student);
      } else {
        choices[student] = people;
      }
    }
  }

  const std::vector<Keys>& students_;
  std::vector<Keys> people_;
  std::vector<bool> is_paired_;
};

std::string describe_choices(const Roster& roster, const std::set<size_t>& people) {
  std::vector<std::string> rows;
  for (const size_t index : people) {
    const Person& person = roster.people[index];
    rows.push_back(fmt::format("{} (line {})", person.label(), roster.sheet.rows[person.row].line));
  }
  return fmt::format("could be {} in {}{}, so was matched with nobody", join(rows, " or "),
                     roster.sheet.file, people.size() == 1 ? ", as could another student" : "");
}

/// Throws if the worksheet seems to be another assignment's. Moodle numbers its participants anew
/// each time, so that one has the same numbers beside other names.
void refuse_crossed_names(const Keys& student, const Person& paired, const Roster& roster,
                          const KeyIndex& people_by_name) {
  if (roster.site != Layout::moodle || student.site.empty() ||
      share_a_key(student.names, keys_of(paired, roster.site).names)) {
    return;
  }
  const std::set<size_t> namesakes = places_under(people_by_name, {.names = student.names});
  if (namesakes.empty()) return;
  throw Error({roster.sheet.file, roster.sheet.rows[paired.row].line},
              fmt::format("participant {} is {} here, but {} in the download", paired.lms_id,
                          paired.label(), roster.people[*namesakes.begin()].label()),
              "Export the worksheet of the assignment that you downloaded.");
}

bool have_other_addresses(const Keys& left, const Keys& right) {
  return !left.emails.empty() && !right.emails.empty() && !share_a_key(left.emails, right.emails) &&
         !share_a_key(left.ids, right.ids) && !share_a_key(left.site, right.site);
}

/// Whether the name in the download is a group's and not this person's. Canvas files a group's work
/// under the group's name and one member's id. Its own export spells a person's name as the
/// download does, so any difference counts. A teacher's list may leave out a part of the name.
bool is_named_after_a_group(const std::string& in_download, const Person& person, bool is_export) {
  std::vector<std::string> words = plain_words(person.name);
  std::ranges::sort(words, std::greater(), &std::string::size);
  const std::string whole = plain_key(in_download);
  std::string rest = whole;
  for (const std::string& word : words) {
    if (const size_t at = rest.find(word); at != std::string::npos) rest.erase(at, word.size());
  }
  return !words.empty() && !rest.empty() && (is_export || rest.size() + 1 >= whole.size());
}

/// GitHub Classroom names a repository <assignment>-<username>, and both parts may have hyphens.
/// This returns the prefix whose removal leaves the most usernames that the roster has.
std::string repository_prefix(const Class& found, const Roster& roster) {
  std::set<std::string> usernames;
  for (const Person& person : roster.people) usernames.insert(to_lower(person.github));
  usernames.erase("");
  std::map<std::string, size_t> uses;
  for (const Student& student : found.students) {
    const std::string name = to_lower(student.id);
    if (usernames.contains(name)) ++uses[""];
    for (size_t at = name.find('-'); at != std::string::npos; at = name.find('-', at + 1)) {
      if (usernames.contains(name.substr(at + 1))) ++uses[name.substr(0, at + 1)];
    }
  }
  const auto best =
      std::ranges::max_element(uses, {}, [](const auto& each) { return each.second; });
  return best == uses.end() ? "" : best->first;
}

/// Under blind marking, Moodle's download has the word for Participant in place of each name.
bool is_blind_name(const Student& student, const SheetRow& row) {
  const std::string identifier = plain_key(student.name + student.lms_id);
  return std::ranges::any_of(
      row.cells, [&](const SheetCell& cell) { return plain_key(cell.text) == identifier; });
}

}  // namespace

std::map<std::size_t, std::size_t> find_repeats(const Roster& roster) {
  using Identity = std::tuple<std::vector<std::string>, std::string, std::string, std::string>;
  std::map<Identity, size_t> firsts;
  std::map<size_t, size_t> repeats;
  for (size_t index = 0; index < roster.people.size(); ++index) {
    const Person& person = roster.people[index];
    if (person.ids.empty() && person.email.empty() && person.lms_id.empty()) continue;
    const auto [first, is_new] =
        firsts.try_emplace({transformed(person.ids, id_key), id_key(person.email), person.lms_id,
                            plain_key(person.name)},
                           index);
    if (!is_new) repeats[index] = first->second;
  }
  return repeats;
}

std::vector<std::size_t> Pairing::students_without_a_row(std::size_t class_size) const {
  const std::set<std::optional<size_t>> paired(students.begin(), students.end());
  std::vector<size_t> others;
  for (size_t place = 0; place < class_size; ++place) {
    if (!paired.contains(place)) others.push_back(place);
  }
  return others;
}

Enrolment::Enrolment(Class& students, std::size_t problems)
    : class_(students), problems_(problems) {
  for (const Student& student : students.students) {
    keys_.push_back(keys_of(student, students.layout));
    index_keys(index_, keys_.back(), keys_.size() - 1);
    places_.emplace(student.id, keys_.size() - 1);
  }
}

void Enrolment::learn(std::size_t student, const Roster& roster, const Person& person) {
  Keys more = keys_of(person, roster.site);
  index_keys(index_, more, student);
  for (const auto kind : key_kinds) (keys_[student].*kind).merge(more.*kind);
  learn_groups(student, person);
  Student& known = class_.students[student];
  if (!person.name.empty()) {
    known.name = person.name;
    named_.insert(student);
  }
  if (known.email.empty()) known.email = person.email;
  if (known.lms_id.empty() && roster.site == class_.layout) known.lms_id = person.lms_id;
}

std::string Enrolment::unused_id(const Person& person) {
  std::string wanted = person.ids.empty() ? person.email : person.ids.front();
  if (wanted.empty()) wanted = person.label();
  std::string id = wanted;
  while (places_.contains(id)) id = fmt::format("{}-{}", wanted, ++copies_[wanted] + 1);
  return id;
}

std::size_t Enrolment::add(const Roster& roster, const Person& person) {
  Student student{.id = unused_id(person), .name = person.label(), .is_absent = true};
  student.candidates.resize(problems_);
  places_.emplace(student.id, keys_.size());
  class_.students.push_back(std::move(student));
  keys_.emplace_back();
  learn(keys_.size() - 1, roster, person);
  return keys_.size() - 1;
}

void Enrolment::doubt_student(std::size_t place, std::string cause, std::string reason,
                              std::string remedy) {
  const Student& student = class_.students[place];
  class_.doubts.push_back({.cause = std::move(cause),
                           .path = student.label(),
                           .reason = std::move(reason),
                           .remedy = std::move(remedy),
                           .students = {student.id}});
}

void Enrolment::doubt_encoding(const Roster& roster, const Pairing& pairing) {
  if (!roster.sheet.encoding.is_guess) return;
  Doubt doubt{
      .cause = "The encoding of a sheet was guessed",
      .path = roster.sheet.file,
      .reason = "is not UTF-8, and was read as " + roster.sheet.encoding.name,
      .remedy = "If names look wrong, give a line such as 'encoding: CP850' in judge.yaml."};
  for (size_t person = 0; person < roster.people.size(); ++person) {
    const std::string& name = roster.people[person].name;
    if (pairing.students[person] && count_characters(name) < name.size()) {
      doubt.students.push_back(class_.students[*pairing.students[person]].id);
    }
  }
  class_.doubts.push_back(std::move(doubt));
}

Pairing Enrolment::pair_with(const Roster& roster) {
  Pairing pairing = pair_people(roster);
  doubt_encoding(roster, pairing);
  return pairing;
}

Pairing Enrolment::pair_people(const Roster& roster) {
  split_groups(roster);
  if (const std::string prefix = repository_prefix(class_, roster); !prefix.empty()) {
    for (size_t place = 0; place < keys_.size(); ++place) {
      const std::string& id = class_.students[place].id;
      if (to_lower(id).starts_with(prefix)) add_id_keys(keys_[place], id.substr(prefix.size()));
    }
  }
  const Matchmaker matches(keys_, roster);
  Pairing pairing{.students = matches.pairs, .repeats = find_repeats(roster)};
  // For served work, only the sheet says where a page goes. An uncertain match gets no page, since
  // it might reach a namesake.
  const auto doubt_address = [&](size_t student) {
    if (class_.layout == Layout::server) class_.students[student].return_address.is_unsure = true;
  };
  for (const auto& [student, people] : matches.choices) {
    doubt_address(student);
    pairing.in_doubt.insert(people.begin(), people.end());
    doubt_student(student, "A student fits several rows", describe_choices(roster, people),
                  "An id or an address that the download has too would settle it.");
  }
  KeyIndex people_by_name;
  for (size_t person = 0; person < roster.people.size(); ++person) {
    const Keys keys = keys_of(roster.people[person], roster.site);
    if (roster.site == Layout::moodle) index_keys(people_by_name, {.names = keys.names}, person);
    if (!pairing.students[person] && !pairing.repeats.contains(person))
      index_keys(pairing.unpaired, keys, person);
  }
  for (size_t person = 0; person < roster.people.size(); ++person) {
    if (const auto student = pairing.students[person]) {
      const Person& paired = roster.people[person];
      refuse_crossed_names(keys_[*student], paired, roster, people_by_name);
      if (have_other_addresses(keys_[*student], keys_of(paired, roster.site))) {
        doubt_address(*student);
        doubt_student(*student, "A student was matched by name alone",
                      fmt::format("was taken for {} in {}, although their addresses differ",
                                  paired.label(), roster.sheet.file),
                      "If these are two people, give each a row with their own address.");
      }
      // These checks need the name from the download, which the first sheet's name replaces.
      Student& known = class_.students[*student];
      if (class_.layout == Layout::canvas && known.group.empty() && !known.is_absent &&
          !named_.contains(*student) &&
          is_named_after_a_group(known.name, paired, roster.site == Layout::canvas)) {
        known.group = known.name;
        known.has_unknown_teammates = true;
      }
      if (class_.layout == Layout::moodle && roster.site == Layout::moodle &&
          !named_.contains(*student) && !is_blind_name(known, roster.sheet.rows[paired.row]) &&
          is_named_after_a_group(known.name, paired, false)) {
        known.return_address.is_unsure = true;
        doubt_student(*student, "A student was matched by number alone",
                      fmt::format("was taken for {} in {}, although their names differ",
                                  paired.label(), roster.sheet.file),
                      "If the work is a group's, give the worksheet with its column 'Group'.");
      }
      learn(*student, roster, paired);
    }
  }
  return pairing;
}

Pairing Enrolment::enrol(const Roster& roster) {
  const size_t doubts_before = class_.doubts.size();
  Pairing pairing = pair_people(roster);
  std::set<std::string> doubted;
  for (const Doubt& doubt : std::span(class_.doubts).subspan(doubts_before))
    doubted.insert(doubt.path);
  for (const size_t index : pairing.students_without_a_row(class_.students.size())) {
    if (doubted.insert(class_.students[index].label()).second) {
      doubt_student(index, "A student is not on the roster",
                    "is graded, but is not in " + roster.sheet.file,
                    "Add their row, or give the row that they have their id or address. For a "
                    "group, give each member's row its name in a column 'Group'.");
    }
  }
  for (size_t index = 0; index < roster.people.size(); ++index) {
    if (!pairing.students[index] && !pairing.in_doubt.contains(index) &&
        !pairing.repeats.contains(index)) {
      pairing.students[index] = add(roster, roster.people[index]);
    }
  }
  if (class_.layout == Layout::moodle && roster.site != Layout::moodle) {
    doubt_default_group(roster, pairing);
  }
  doubt_lone_members(roster, pairing);
  doubt_encoding(roster, pairing);
  return pairing;
}

std::vector<std::size_t> Enrolment::find(const std::string& who) const {
  const auto exact = places_.find(who);
  const Keys wanted = keys_of(who);
  std::set<size_t> candidates = places_under(index_, wanted);
  if (exact != places_.end()) candidates.insert(exact->second);
  // An exact id wins, unless it is a site's number that is also another's student number.
  const bool is_site_number = class_.layout == Layout::canvas || class_.layout == Layout::moodle;
  std::vector<size_t> found;
  for (const size_t index : candidates) {
    const bool matches = exact == places_.end()
                             ? share_any_key(wanted, keys_[index])
                             : index == exact->second ||
                                   (is_site_number && share_a_key(wanted.ids, keys_[index].ids));
    if (matches) found.push_back(index);
  }
  return found;
}

void Enrolment::add_named(const std::string& who, const Roster& roster, Pairing& pairing) {
  const Keys wanted = keys_of(who);
  for (const size_t index : places_under(pairing.unpaired, wanted)) {
    const Person& person = roster.people[index];
    if (!pairing.students[index] && !pairing.in_doubt.contains(index) &&
        share_any_key(wanted, keys_of(person, roster.site))) {
      pairing.students[index] = add(roster, person);
    }
  }
}

}  // namespace judge::classroom
