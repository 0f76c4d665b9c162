accepted/reference.cpp:
  model_solution: true

# What the checker must say of each mistake, on at least one test.
wrong_answer/extra_group.c:
  message: byte 2 is a needless group of zeros
wrong_answer/floating_point.c:
  message: the bytes decode to 9007199254740992, not 9007199254740993
wrong_answer/high_group_first.c:
  message: the bytes decode to 3847, not 926
wrong_answer/int32.c:
  message: the bytes decode to 0, not 4294967296
wrong_answer/lower_case.c:
  message: byte 1 is '9e'
wrong_answer/no_padding.c:
  message: byte 2 is '7'
wrong_answer/nothing_for_zero.c:
  message: the output is empty
wrong_answer/top_bit_always.c:
  message: byte 2 is the last, but its top bit is set
