#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <variant>
#include <vector>

#include "generators/schema/rules.hpp"

namespace judge::gen {

/// Counts how often values come, for `occurs`. Those that a quota counts together are a group.
class Frequencies {
 public:
  Frequencies(const Node& field, const Extent& extent, Int count);

  bool allows(Int value) const;
  Int substitute();
  Complaint add(Int value);
  Complaint finish() const;

 private:
  bool is_for_each_value() const { return groups_.empty(); }
  Int group_of(Int value) const;
  Range times_of(Int group) const;
  Int count_of_group(Int group) const;
  /// "'#'", or "one of 'SV'".
  std::string name_of(Int group) const;

  const Node* field_;
  Range values_;
  /// For quotas on characters, each character's place in `times_`.
  std::vector<std::size_t> groups_;
  std::vector<Range> times_;
  std::map<Int, Int> counts_;
  Int left_;
  /// How many of the values that are left the quotas demand.
  Int owed_ = 0;
  /// No value below this is allowed. One that is ruled out stays so.
  Int least_allowed_;
};

/// Counts how many different values come, for `different`.
class Variety {
 public:
  Variety(const Node& field, const Extent& extent, Int count);

  bool allows(Int value) const;
  Int substitute();
  Complaint add(Int value);
  Complaint finish() const;

 private:
  bool is_full() const { return std::ssize(seen_) >= wanted_.high; }
  /// How many of the values that are left must be new.
  Int owed() const { return std::max<Int>(wanted_.low - std::ssize(seen_), 0); }

  const Node* field_;
  Range wanted_;
  /// No value outside this range is allowed, while a new one may still come.
  Range candidates_;
  std::set<Int> seen_;
  Int left_;
};

/// Keeps the values of one array, string or grid within the field's quotas. The values may be added
/// in any order. A grid's border is not counted, and its cells must not be added.
class Occurrences {
 public:
  Occurrences(const Node& field, const Extent& extent);

  /// Whether the value has room, and leaves a place for each value that must still come.
  bool allows(Int value) const;
  /// The least value that is allowed, if any is.
  Int substitute();

  Complaint add(Int value);
  Complaint finish() const;

 private:
  std::variant<Frequencies, Variety> counter_;
};

}  // namespace judge::gen
