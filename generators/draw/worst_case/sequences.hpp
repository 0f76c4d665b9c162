// The worst cases of arrays and strings, and the tables that they are made against.

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "generators/draw/worst_case/worst_case.hpp"

namespace judge::gen {

constexpr std::size_t longest_period = 5;

/// A word of the shape, whose letters are numbered from 0. Only a periodic one has a period.
std::vector<std::size_t> word_of(Shape shape, std::size_t length, std::size_t period);

std::vector<Int> against_quicksort(Shape shape, const Room& room, Random& random);
std::vector<Int> against_unordered_map(const Room& room, Random& random);
std::vector<Int> against_python_dict(const Room& room, Random& random);

/// The numbers of buckets that libstdc++ gives a growing table, as measured with GCC 12. It moves
/// on to the next when it has more keys than buckets. A key's bucket is its remainder.
constexpr std::array<std::size_t, 22> bucket_counts{
    13,    29,    59,     127,    257,    541,     1109,    2357,    5087,     10273,    20753,
    42043, 85229, 172933, 351061, 712697, 1447153, 2938679, 5967347, 12117689, 24607243, 49969847};

enum class PythonTable { dict, set };

/// Visits the slots in which CPython looks for a key, in order, until `is_done` returns true.
void probe(PythonTable table, std::size_t slots, std::uint64_t hash, const auto& is_done) {
  constexpr std::size_t set_neighbours = 9;
  std::size_t slot = hash % slots;
  while (true) {
    const bool has_run = table == PythonTable::set && slot + set_neighbours < slots;
    for (std::size_t step = 0; step <= (has_run ? set_neighbours : 0); ++step) {
      if (is_done(slot + step)) return;
    }
    hash >>= 5;
    slot = (5 * slot + 1 + hash) & (slots - 1);
  }
}

/// The slots that CPython's table has once that many keys have been added one by one.
std::size_t slots_for(PythonTable table, std::size_t keys);

}  // namespace judge::gen
