cases:
  # 1, 20000, and every 2^k with its neighbours: a bucket is added at each 2^k.
  - edges: all
  - random: 8
    shape: uniform
