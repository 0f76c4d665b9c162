// Integer keys that collide in the hash tables of libstdc++ and of CPython. Both hash a small
// integer to itself. The keys that build the table come first, and then the ones that are slow to
// find, so that a field which gets only some of a repeat's rounds still builds the table.

#include <bit>

#include "generators/draw/worst_case/sequences.hpp"

namespace judge::gen {
namespace {

/// The values that hash to themselves in both tables, if there are enough of them.
Range plain_keys(const Room& room) {
  const Range keys{std::max<Int>(room.range.low, 0), room.range.high};
  // In a range such as -10^9..1, only the negative keys are enough to collide.
  const bool is_sliver = keys.size() < room.range.size() / 1000;
  return keys.size() >= (room.is_distinct ? room.count : 2) && !is_sliver ? keys : room.range;
}

/// The least value from range.low on that leaves this remainder. It may lie above the range.
Int first_with_remainder(Range range, Int remainder, Int divisor) {
  return range.low + ((remainder - range.low) % divisor + divisor) % divisor;
}

/// Adds new keys until there are `count`: those of the first bucket, then of the second, and so on.
void fill_buckets(std::vector<Int>& keys, IntSet& taken, size_t count, Range range, Int buckets) {
  for (Int bucket = 0; bucket < buckets && keys.size() < count; ++bucket) {
    for (Int key = first_with_remainder(range, bucket, buckets);
         key <= range.high && keys.size() < count; key += buckets) {
      if (taken.insert(key)) keys.push_back(key);
    }
  }
}

/// Distinct keys make the table grow, so each of its sizes gets keys of its own.
std::vector<Int> distinct_colliding_keys(Range range, size_t count, Random& random) {
  std::vector<Int> keys;
  IntSet taken;
  taken.reset(count);
  for (const size_t buckets : bucket_counts) {
    const size_t first = keys.size();
    fill_buckets(keys, taken, std::min(buckets, count), range, buckets);
    random.shuffle(keys, first);
  }
  return keys;
}

/// A table of one size, and how many of its keys share the first bucket.
struct BucketPlan {
  size_t buckets = bucket_counts.front();
  size_t keys = 1;
  size_t chain = 1;
};

BucketPlan slowest_table(Range range, size_t count) {
  // A chain in this table is slow enough. Stopping here gives an array and the queries on it the
  // same table, even where their lengths differ.
  constexpr size_t most_buckets = 42043;
  BucketPlan best;
  size_t fewest_keys = 1;
  for (const size_t buckets : bucket_counts) {
    if (buckets > most_buckets || fewest_keys > count / 4) break;
    const auto chain =
        static_cast<size_t>(std::min<Int>(range.size() / buckets, std::min(buckets, count / 4)));
    if (chain > best.chain) best = {buckets, std::max(chain, fewest_keys), chain};
    fewest_keys = buckets + 1;
  }
  return best;
}

/// The most keys that give a dict and a set the same number of slots, where the range has a key for
/// every slot.
size_t python_key_count(Range range, size_t count) {
  size_t best = 0;
  for (size_t slots = 8; slots < range.size() && slots <= count; slots *= 2) {
    // This leaves room for the slow key before the set grows.
    const size_t keys = std::min(slots * 3 / 5 - 2, count / 4);
    if (slots_for(PythonTable::dict, keys) == slots && slots_for(PythonTable::set, keys) == slots) {
      best = keys;
    }
  }
  return best;
}

}  // namespace

std::vector<Int> against_unordered_map(const Room& room, Random& random) {
  const Range range = plain_keys(room);
  if (room.is_distinct) return distinct_colliding_keys(range, room.count, random);
  const BucketPlan plan = slowest_table(range, room.count);
  std::vector<Int> keys;
  IntSet taken;
  taken.reset(plan.keys);
  fill_buckets(keys, taken, plan.keys, range, plan.buckets);
  const std::vector<Int> chain(keys.begin(),
                               keys.begin() + static_cast<std::ptrdiff_t>(plan.chain));
  random.shuffle(keys);
  while (keys.size() < room.count) keys.push_back(random.pick(chain));
  return keys;
}

size_t slots_for(PythonTable table, size_t keys) {
  size_t slots = 8;
  if (table == PythonTable::dict) {
    while (keys > slots * 2 / 3) slots *= 2;
    return slots;
  }
  // A set grows when it is three fifths full.
  for (size_t full = 5; keys >= full; full = (3 * (slots - 1) + 4) / 5) {
    slots = std::bit_ceil(full * (full > 50'000 ? 2 : 4) + 1);
  }
  return slots;
}

/// Picks one slow key, and fills the slots in which CPython looks for it with other keys. The rest
/// of the values repeat the slow key.
std::vector<Int> against_python_dict(const Room& room, Random& random) {
  const Range range = plain_keys(room);
  const Int slow_key = range.low;
  const Range others{slow_key + 1, range.high};
  const size_t count = python_key_count(range, room.count);
  const size_t slots = slots_for(PythonTable::dict, count);
  std::vector<Int> keys;
  std::vector<bool> is_filled(slots);
  for (const PythonTable table : {PythonTable::dict, PythonTable::set}) {
    const size_t share = table == PythonTable::dict ? count / 2 : count;
    probe(table, slots, static_cast<std::uint64_t>(slow_key), [&](size_t slot) {
      if (keys.size() == share) return true;
      if (is_filled[slot]) return false;
      is_filled[slot] = true;
      const Int first = first_with_remainder(others, slot, slots);
      // Above 2^61, a number is no longer its own hash.
      const Int highest = std::min(others.high, Int{1} << 60);
      keys.push_back(first + slots * random.in({0, (highest - first) / slots}));
      return false;
    });
  }
  keys.resize(room.count, slow_key);
  return keys;
}

}  // namespace judge::gen
