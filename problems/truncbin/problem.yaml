problem_format_version: 2025-09
type: pass-fail
name: Binary Encoding
uuid: e43b98e4-eead-4f2c-bc31-12a2c117d247
source: Baekjoon Online Judge 3496
keywords: [bits, prefix codes]
limits:
  time_limit: 1
  memory: 256
