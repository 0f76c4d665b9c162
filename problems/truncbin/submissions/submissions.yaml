accepted/reference.cpp:
  model_solution: true

# What the checker must say of each mistake, on at least one test.
wrong_answer/fixed_width.c:
  message: the total length is 18, but 16 is possible
wrong_answer/n_off_by_one.c:
  message: the code of 0 has length 4, but n is 3
wrong_answer/no_leading_zeros.py:
  message: the code of 0 has length 1, but n is 3
wrong_answer/no_offset.c:
  message: the code of 2, '010', begins with the code of 1, '01'
wrong_answer/short_codes_last.c:
  message: the code of 4, '10', is shorter than the one before, '011'
