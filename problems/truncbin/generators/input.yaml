input:
  - m: {int: 2..10000}
