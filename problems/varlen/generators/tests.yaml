cases:
  # 0, 10^18, and every 2^k with its neighbours. A byte is added at each 2^(7k), 32 bits run out at
  # 2^31 or 2^32, and a double first rounds at 2^53 + 1.
  - edges: all
  - {random: 6, shape: uniform, bounds: {n: ..10^5}, name: random-small}
  - {random: 6, shape: uniform, bounds: {n: ..10^9}, name: random-medium}
  - {random: 6, shape: uniform, bounds: {n: ..10^14}, name: random-large}
  - {random: 12, shape: uniform}
