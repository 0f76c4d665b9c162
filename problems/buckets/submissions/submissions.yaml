accepted/reference.cpp:
  model_solution: true

# What the checker must say of each mistake, on at least one test.
wrong_answer/consecutive.c:
  message: the number of buckets is 5, but 4 is possible
wrong_answer/count_off_by_one.c:
  message: amount 8 cannot be measured
wrong_answer/powers_of_two.c:
  message: position 3 holds 4, but a set with 3 there works too
wrong_answer/repeated_halving.c:
  message: capacity 2 is 1, but the one before is 1
