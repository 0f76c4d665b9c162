// Proves the output from Q alone. Only one set has all four properties.
#include "judge_checker.hpp"

using namespace judge_checker;

namespace {

/// The most that can be measured once `more` buckets join a set that measures 1 to `sum`.
long long furthest_reach(long long sum, std::size_t more) { return ((sum + 1) << more) - 1; }

void check(Test& test) {
  const auto q = test.input.integer("Q", 1, 20'000);
  std::vector<long long> capacities;

  property("capacities are distinct positive integers, ascending", [&] {
    long long previous = 0;
    do {
      const auto capacity = test.output.integer("a capacity", 1);
      require(capacity > previous, "capacity ", capacities.size() + 1, " is ", capacity,
              ", but the one before is ", previous);
      capacities.push_back(previous = capacity);
    } while (!test.output.at_end());
  });

  // The buckets so far measure 1 to `sum`. If the next one exceeds sum + 1, so do all the rest.
  property("every amount from 1 to Q can be measured", [&] {
    long long sum = 0;
    for (const long long capacity : capacities) {
      if (sum < q && capacity <= sum + 1) sum += capacity;
    }
    require(sum >= q, "amount ", sum + 1, " cannot be measured");
  });

  property("as few buckets as possible", [&] {
    std::size_t fewest = 1;
    while (furthest_reach(0, fewest) < q) ++fewest;
    require_minimum("the number of buckets", capacities.size(), fewest);
  });

  // A larger bucket never reaches less far, so only the next smaller one need be tried.
  property("no lexicographically smaller set works", [&] {
    long long sum = 0;
    for (std::size_t i = 0; i < capacities.size(); ++i) {
      const long long smaller = capacities[i] - 1;
      const bool is_free = smaller > (i == 0 ? 0 : capacities[i - 1]);
      require(!is_free || furthest_reach(sum + smaller, capacities.size() - i - 1) < q, "position ",
              i + 1, " holds ", capacities[i], ", but a set with ", smaller, " there works too");
      sum += capacities[i];
    }
  });
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, check); }
