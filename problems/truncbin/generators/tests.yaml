cases:
  # 2, 10000, and every 2^k with its neighbours: one short code, none, and all but two.
  - edges: all
  - random: 8
    shape: uniform
