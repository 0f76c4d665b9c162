input:
  - q: {int: 1..20000}
