#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "classroom/class.hpp"
#include "classroom/roster/keys.hpp"
#include "classroom/roster/roster.hpp"

namespace judge::classroom {

/// Who in a roster is who in the class.
struct Pairing {
  /// For each of the roster's people, the student's place in the class.
  std::vector<std::optional<std::size_t>> students;
  /// The people who might be one of the students, and so cannot be said to be absent.
  std::set<std::size_t> in_doubt;
  /// The people who were paired with nobody, under each of their keys.
  KeyIndex unpaired;
  /// Maps each row that repeats a person to that person's first row. Only the first is paired.
  std::map<std::size_t, std::size_t> repeats;

  std::vector<std::size_t> students_without_a_row(std::size_t class_size) const;
};

/// Finds Pairing::repeats. For example, someone in two sections is listed twice.
std::map<std::size_t, std::size_t> find_repeats(const Roster& roster);

/// Knows each student by every name, id and address that the download and the rosters give.
/// Students are only ever added at the end of the class, so their places stay as they are.
class Enrolment {
 public:
  /// `problems` is how many are being graded.
  Enrolment(Class& students, std::size_t problems);

  /// Replaces each group's work by the same work for each of its members.
  void split_groups(const Roster& roster);
  /// Gives students their real names, and a group's work to each member. A student who could be
  /// either of two people is paired with neither, and goes on the class's list of doubts.
  Pairing pair_with(const Roster& roster);
  /// Adds the roster's absent people who go by this id, address or name.
  void add_named(const std::string& who, const Roster& roster, Pairing& pairing);
  /// Pairs, adds everyone who is absent, and lists the students whom the roster lacks.
  Pairing enrol(const Roster& roster);

  /// The students whom a teacher could mean by this id, address or name.
  std::vector<std::size_t> find(const std::string& who) const;
  /// The students whom a sheet or the download puts in the group of this name.
  std::vector<std::size_t> members_of(const std::string& group) const;

 private:
  /// Adds someone who handed in nothing, and returns their place.
  std::size_t add(const Roster& roster, const Person& person);
  void learn(std::size_t student, const Roster& roster, const Person& person);
  void learn_groups(std::size_t student, const Person& person);
  /// The first member takes the group's place in the class. Returns the members' places.
  std::vector<std::size_t> share_work(std::size_t group, const std::string& name,
                                      const Roster& roster, const std::vector<std::size_t>& people);
  void doubt_default_group(const Roster& roster, const Pairing& pairing);
  /// Raises a doubt about a group with one member and no work, if its name may be a misspelling of
  /// a group that has work.
  void doubt_lone_members(const Roster& roster, const Pairing& pairing);
  void doubt_encoding(const Roster& roster, const Pairing& pairing);
  Pairing pair_people(const Roster& roster);
  void doubt_student(std::size_t place, std::string cause, std::string reason, std::string remedy);
  std::string unused_id(const Person& person);

  Class& class_;
  std::size_t problems_;
  /// Parallel to the students.
  std::vector<Keys> keys_;
  /// By the student's id.
  std::map<std::string, std::size_t> places_;
  /// The students' places, under every key that they have ever had. A key may be out of date, so a
  /// match must be checked against `keys_`.
  KeyIndex index_;
  /// The students whose names come from a sheet.
  std::set<std::size_t> named_;
  /// The sheets' groups, by the plain keys of their names.
  std::map<std::string, std::set<std::size_t>> members_;
  /// The name of Moodle's default group, if its work went to the people who are in no group.
  std::string default_group_;
  /// For an id that several people would get, how many numbered variants have been made.
  std::map<std::string, int> copies_;
};

}  // namespace judge::classroom
