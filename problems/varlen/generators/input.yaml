input:
  - n: {int: 0..10^18}
