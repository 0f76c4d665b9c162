title: Example course
give_up_after: 5 # timeouts in a row, so that an endless loop does not get every test
problems:
  varlen: {points: 100, credit: per-test}
  truncbin: {points: 100}
  buckets: {points: 100}
