# The secret tests. After a change here, in input.yaml or in the reference, run judge gen.
cases:
  - edges: [bounds, shapes]
  - random: 10
  - random: 3
    size: max
