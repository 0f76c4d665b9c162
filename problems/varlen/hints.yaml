# What students are told about the secret tests.
zero:
  tests: edge-min
  title: N = 0
  hint: Zero is written as one digit, so it still takes one byte.
small:
  tests: ["edge-n-?", "edge-n-??", "edge-n-???", random-small-*]
  title: Small N
  hint: Try 5, 127 and 128 by hand. Each byte has two upper-case digits, and only the last byte
    lacks the top bit.
medium:
  tests: ["edge-n-????", "edge-n-?????", "edge-n-??????", "edge-n-???????", "edge-n-????????",
          "edge-n-?????????", random-medium-*]
  title: N up to 10^9
  hint: A byte is added at 2^14, 2^21 and 2^28. Try those, and the numbers just below them.
large:
  # Ten digits or more.
  tests: ["edge-n-??????????*", random-large-*, random-uniform-*, edge-max]
  title: Large N
  hint: Does your type hold 10^18 exactly? An int does not, and neither does a double.
