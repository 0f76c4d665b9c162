title: Example course
problems:
  varlen: {points: 100, credit: per-test}
  truncbin: {points: 100}
  buckets: {points: 100}
