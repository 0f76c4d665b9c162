# One item for each line of input. This validates, generates and shrinks inputs.
input:
  - n: {int: 1..10^5}
  - a: {int: -10^9..10^9, count: n}
