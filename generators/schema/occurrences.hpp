#pragma once

#include <map>
#include <vector>

#include "generators/schema/rules.hpp"

namespace judge::gen {

/// Keeps the values of one array, string or grid within the field's quotas. The values may be added
/// in any order. Those that a quota counts together are a group.
class Occurrences {
 public:
  /// A grid's border is not counted, and its cells must not be added.
  void start(const Node& field, const Extent& extent);

  /// Whether the value has room, and leaves a place for each value that must still come.
  bool allows(Int value) const;
  /// The least value that is allowed, if any is.
  Int substitute();

  Complaint add(Int value);
  Complaint finish() const;

 private:
  bool is_for_each_value() const { return groups_.empty(); }
  Complaint add_to_different_values(Int value);
  Int group_of(Int value) const;
  Range times_of(Int group) const;
  Int count_of_group(Int group) const;
  /// "'#'", or "one of 'SV'".
  std::string name_of(Int group) const;

  const Node* field_ = nullptr;
  Range values_;
  /// For quotas on characters, each character's place in `times_`.
  std::vector<std::size_t> groups_;
  std::vector<Range> times_;
  std::map<Int, Int> counts_;
  Int left_ = 0;
  /// How many of the values that are left the quotas demand.
  Int owed_ = 0;
  /// No value below this is allowed. One that is ruled out stays so.
  Int least_allowed_ = 0;
};

}  // namespace judge::gen
