# What students are told about the secret tests.
one:
  tests: edge-min
  title: Q = 1
  hint: One bucket is enough. Does your program end, and print it?
small:
  tests: ["edge-q-?", "edge-q-??"]
  title: Q below 100
  hint: Try Q = 4, 5 and 8 by hand. Is there a smaller set with as few buckets, all different?
large:
  tests: ["edge-q-???*", edge-max, random-*]
  title: Q up to 20,000
  hint: How much can k buckets measure at most? Do your arrays and your search reach that far?
