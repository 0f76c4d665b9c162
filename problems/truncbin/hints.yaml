# What students are told about the secret tests.
powers:
  tests: [edge-min, edge-m-4, edge-m-8, edge-m-16, edge-m-32, edge-m-64, edge-m-128, edge-m-256,
          edge-m-512, edge-m-1024, edge-m-2048, edge-m-4096, edge-m-8192]
  title: m is a power of two
  hint: No pattern is spare then, so every code has n bits. What is n for m = 2, and for m = 8?
small:
  # No power of two is odd.
  tests: ["edge-m-[3579]", "edge-m-?[13579]", edge-m-10, edge-m-100]
  title: Other m up to 100
  hint: Work out m = 3 and m = 5 by hand. The short codes come first, and leading zeros count.
large:
  tests: ["edge-m-??*[13579]", edge-m-1000, edge-max, random-*]
  title: Other m up to 10,000
  hint: If the small ones pass, see whether your arrays have room for 10,000 codes of 14 bits.
