# How each fault is put to a beginner: `says` tells what happened, and `check` what to do.

# A kind's own wording is all that a student is told about a secret test, so it has no values.
kinds:
  out-of-bounds:
    title: Index out of range
    says: This line reads or writes outside an array, a list or a string.
    check: Indexes start at 0, so the last is one less than the size. Check the index, and that the size is enough for the largest input.
  use-after-free:
    title: Memory used after it was freed
    says: This line uses memory that no longer belongs to the program.
    check: Do not use a pointer, a reference or an iterator after what it points to is gone.
  null-pointer:
    title: Null pointer
    says: This line follows a pointer or a reference that is null.
    check: Make it point to something first, or test for null before you use it.
  uninitialised:
    title: Value never set
    says: This line depends on a value that was never set, so it may work on one computer and fail on another.
    check: Before you use a variable or an array, read it from the input or give it a starting value, such as 0.
  overflow:
    title: Number too large for its type
    says: This line makes a number that does not fit in its type.
    check: Use a wider type, such as long long in C and C++, for the operands too, or take the remainder sooner.
  division-by-zero:
    title: Division by zero
    says: This line divides by zero, or takes a remainder by zero.
    check: Treat the case in which the divisor is 0 separately.
  stack-overflow:
    title: Stack overflow
    says: The calls on this line go so deep, or their local arrays are so large, that the stack is full.
    check: Check that the recursion has a base case, and that every call gets closer to it.
  leak:
    title: Memory never freed
    says: The memory that this line allocates is never freed.
    check: Free or delete each block before the last pointer to it is lost.
  endless-loop:
    title: Loop that does not end in time
    says: The program was still in this loop when it was stopped, so the loop never ends or takes too many steps.
    check: Check that each round brings its condition closer to false. If it does, the input needs a faster method.
  slow-recursion:
    title: Recursion that does not end in time
    says: The program was still making the recursive call on this line when it was stopped.
    check: Check the base case. If the same call is made again and again, keep its result in a table, or use a loop.
  waiting-for-input:
    title: Waiting for input that never comes
    says: This line waits for more input than there is.
    check: Read exactly what the statement describes, and do not try again when a read fails.
  exception:
    title: Uncaught error
    says: This line raises an error that the program does not catch.
    check: Think about which values can reach this line, including the smallest and the largest inputs.
  missing-return:
    title: Function without a return value
    says: The function that has this line can reach its end without returning a value.
    check: End every path through it with a return statement, or declare it void.
  out-of-memory:
    title: Out of memory
    says: At this line the program needs more memory than the limit allows.
    check: Check the sizes that it uses, and that a loop which stores values comes to an end.
  invalid-pointer:
    title: Invalid pointer
    says: This line uses a pointer that leads to nothing that it may use in this way.
    check: Check where the pointer gets its value, and any index that is added to it.
  failed-read:
    title: Input that does not fit the format
    says: The input does not have what this line tries to read, so a variable keeps its old value.
    check: Compare the format with the input. A comma or a word in the format must be in the input too, and %d reads only a whole number.
  library-misuse:
    title: Library used wrongly
    says: This line uses the standard library in a way that it does not allow.
    check: Look up what the function requires of its arguments.

# An instrument's report is a series of call stacks, each with some words before it. The first rule
# that fits a stack is used.
#
# `when` is a pattern for the words before the stack, `then` for the words after it, `after` for the
# words before the previous stack, and `line` for the student's source line. A rule with `recursion`
# fits only a stack that repeats a call, and marks that call.
#
# In the wording, {1}, {2} and so on are the groups of `when` and `then`, {name} is what the line
# indexes, and {other line} is where the next stack leads. A rule does not fit if one of its values
# is missing. A rule without a kind says that the report is harmless.
rules:
  # The sanitizers' build fills fresh memory with the byte 0xfe. These are the values that it makes.
  - when: 'runtime error: .*(\b16843010\b|\b4278124286\b|\b72340172838076674\b|0xfefefefefefefe|value 254, which is not a valid)'
    kind: uninitialised
  - when: 'out-of-bounds index (-16843010|-72340172838076674)\b'
    kind: uninitialised

  # UndefinedBehaviorSanitizer
  - when: 'runtime error: index (\S+) out of bounds for type ''[^\[]*\[(\d+)\]'
    kind: out-of-bounds
    says: &named_index This line uses index {1} of `{name}`, which has {2 elements}.
  - when: 'runtime error: index (\S+) out of bounds for type ''[^\[]*\[(\d+)\]'
    kind: out-of-bounds
    says: This line uses index {1} of an array that has {2 elements}.
  - when: 'runtime error: index (\S+) out of bounds'
    kind: out-of-bounds
    says: This line uses index {1}, which the array does not have.
  - when: 'runtime error: variable length array bound evaluates to non-positive value (-\d+)'
    kind: out-of-bounds
    says: This line makes an array of {1} elements.
    check: Give the size its value before the array is declared.
  - when: 'runtime error: signed integer overflow: (.+?) cannot be represented in type ''(int)'''
    kind: overflow
    says: This line works out {1}, which does not fit in an {2}. An int holds up to 2147483647.
    check: Use long long, for the operands too.
  - when: 'runtime error: signed integer overflow: (.+?) cannot be represented in type ''(long[a-z ]*)'''
    kind: overflow
    says: This line works out {1}, which does not fit even in a {2}. That holds up to about 9.2 * 10^18.
    check: Take the remainder sooner, divide before you multiply, or work in __int128.
  - when: 'runtime error: shift exponent (\d+) is too large for (\d+)-bit type'
    kind: overflow
    says: This line shifts a number of {2} bits by {1} places.
    check: &shift A plain 1 is an int. Write 1LL << k for powers of two up to 2^62.
  - when: 'runtime error: left shift of (\d+) by (\d+) places cannot be represented in type ''([^'']+)'''
    kind: overflow
    says: This line works out {1} << {2}, which does not fit in the type {3}.
    check: *shift
  - when: 'runtime error: (?:value )?(\S+) is outside the range of representable values of type ''([^'']+)'''
    kind: overflow
    says: This line turns {1} into the type {2}, which cannot hold it.
  - when: 'runtime error: (signed integer overflow|negation of|division of)'
    kind: overflow
  - when: 'runtime error: division by zero'
    kind: division-by-zero
  - when: 'runtime error: (load of|store to|member access within|member call on|reference binding to) null pointer'
    kind: null-pointer
  - when: 'runtime error: execution reached the end of a value-returning function'
    kind: missing-return

  # The C++ library
  # &v[n] is a common way to name the end of a vector, and it works.
  - when: 'out-of-bounds index (\d+), but container only holds \1 elements'
    line: '^(?!.*scanf).*[(,=]\s*&\s*\w+\['
  - when: 'out-of-bounds index (\S+), but container only holds (\d+) elements'
    kind: out-of-bounds
    says: *named_index
  - when: 'out-of-bounds index (\S+), but container only holds (\d+) elements'
    kind: out-of-bounds
    says: &unnamed_index This line uses index {1} of something that has {2 elements}.
  - when: &at 'what\(\): \S+ __\w+ \(which is (\d+)\) >=? \S+ \(which is (\d+)\)'
    kind: out-of-bounds
    says: *named_index
  - when: *at
    kind: out-of-bounds
    says: *unnamed_index
  - when: 'Error: attempt to access an element in an empty container|Assertion ''!(this->)?empty\(\)'' failed'
    kind: out-of-bounds
    says: This line takes an element from a container that is empty.
    check: Test empty() before you call front(), back(), top() or pop().
  - when: 'Error: attempt to (dereference|increment|decrement|advance|retreat|subscript) an? (past-the-end|dereferenceable)'
    kind: out-of-bounds
    says: This line uses an iterator that is outside its container.
    check: end() lies after the last element, and find() returns it when it finds nothing. Compare with end() first.
  - when: 'Error: attempt to .{0,60}singular'
    kind: use-after-free
    says: This line uses an iterator that is no longer valid.
    check: Adding or erasing elements spoils iterators, also those of a for loop over the container. Go on from what erase() returns.
  - when: &beyond_size 'Assertion ''__(pos|n) <=? (this->)?size\(\)'' failed'
    line: '^(?!.*scanf).*([(,=?:]|return)\s*&\s*\(?[\w.>-]+\['
  - when: *beyond_size
    kind: out-of-bounds
  - when: 'Assertion ''(get\(\) != pointer\(\)|_M_get\(\) != nullptr)'' failed'
    kind: null-pointer
  - when: 'Error: comparison doesn''t meet irreflexive'
    kind: library-misuse
    says: The comparison that is used here says that an element comes before itself.
    check: Compare with < or >, never with <= or >=.
  - when: 'Error: elements in iterator range .{0,40} are not (sorted|partitioned)'
    kind: library-misuse
    says: This line searches or merges elements that are not in order.
    check: Sort them first, with the same comparison.
  - when: 'In function: .* Error: ([^.]+)\. Objects involved'
    kind: library-misuse
    says: 'The library refuses this call: {1}.'
  - when: 'throwing an instance of ''std::(bad_alloc|bad_array_new_length|length_error)''|AddressSanitizer: (requested allocation size|allocator is out of memory|out of memory|calloc parameters overflow)'
    kind: out-of-memory
  - when: 'throwing an instance of ''([^'']+)'' what\(\): (.{1,120}?) AddressSanitizer:DEADLYSIGNAL'
    kind: exception
    says: This line throws {1} ({2}), and nothing catches it.
  - when: 'throwing an instance of ''([^'']+)'''
    kind: exception
    says: This line throws {1}, and nothing catches it.
  - when: 'Assertion `(.{1,120}?)'' failed'
    kind: exception
    says: The assertion `{1}` on this line is false.

  # AddressSanitizer
  - when: 'AddressSanitizer: SEGV .* address points to the zero page'
    line: &number_without_address 'scanf\s*\([^"]*"(?:[^"%]|%l*[dfuc])*"\s*(?:,\s*&[^,]*)*,\s*\w+(?:\[\w+\])*\s*[,)]'
    kind: null-pointer
    says: &needs_address This scanf is not given the address of a variable.
    check: &ampersand Put & before the variable, as in scanf("%d", &n). If it is a pointer, make it point to something first.
  - when: 'AddressSanitizer: SEGV'
    line: *number_without_address
    kind: invalid-pointer
    says: *needs_address
    check: *ampersand
  - when: 'AddressSanitizer: heap-buffer-overflow'
    then: 'is located \d+ bytes (?:to the left of|before) (\d+)-byte region'
    kind: out-of-bounds
    says: This line goes before the start of the {1} bytes that {other line} allocated.
  - when: 'AddressSanitizer: heap-buffer-overflow'
    then: 'is located .{1,40} (\d+)-byte region'
    kind: out-of-bounds
    says: This line goes past the end of the {1} bytes that {other line} allocated.
    check: &room Check the index and the size. malloc counts bytes, so multiply by sizeof, and a string needs one more for its closing '\0'.
  - when: 'AddressSanitizer: (?:stack|global)-buffer-(?:over|under)flow'
    then: '(?:global variable ''(\w+)'' defined in .{0,200}? of size \d+ )'
    kind: out-of-bounds
    says: &outside This line reads or writes outside `{1}`.
    check: &fits Check the index, and that the array is large enough. A string needs one more element for its closing '\0'.
  - when: 'AddressSanitizer: stack-buffer-(?:over|under)flow'
    then: '''(\w+)'' (?:\(line \d+\) )?<== Memory access'
    kind: out-of-bounds
    says: *outside
    check: *fits
  - when: 'AddressSanitizer: (\S+-buffer-(over|under)flow|negative-size-param|unknown-crash)'
    kind: out-of-bounds
  - when: 'AddressSanitizer: heap-use-after-free'
    kind: use-after-free
    says: This line uses memory that {other line} has already freed.
  - when: 'AddressSanitizer: attempting double-free'
    kind: use-after-free
    says: This line frees memory that {other line} has already freed.
    check: Free each block once. An object that owns a pointer needs a copy constructor of its own.
  - when: 'AddressSanitizer: stack-use-after-(return|scope)'
    kind: use-after-free
    says: This line uses a local variable of a function or a block that has ended.
    check: Do not keep a pointer or a reference to a local variable. Return the value itself.
  - when: 'AddressSanitizer: (heap-use-after-free|attempting double-free)'
    kind: use-after-free
  - when: 'AddressSanitizer: attempting free on address which was not malloc'
    kind: invalid-pointer
    says: This line frees a pointer that did not come from malloc or new.
    check: Free exactly the pointer that you were given, and never an array or a variable.
  - when: 'AddressSanitizer: \S+-param-overlap'
    kind: library-misuse
    says: This line copies between two places that overlap.
    check: Use memmove, or copy through another array.
  - when: 'AddressSanitizer: SEGV .* address points to the zero page'
    kind: null-pointer
  - when: 'AddressSanitizer: (SEGV|BUS)'
    kind: invalid-pointer
    check: Check the pointer and any index. scanf needs & before a variable, %s needs a string, and text in quotes cannot be changed.
  - when: 'AddressSanitizer: FPE'
    kind: division-by-zero

  # Valgrind
  - when: &unset_use 'depends on uninitialised value|Use of uninitialised value'
    kind: uninitialised
  # These two name where the memory came from, when only the problem's own code is seen to use it.
  - when: 'Uninitialised value was created by a stack allocation$'
    after: *unset_use
    kind: uninitialised
    says: The function that starts here has a variable whose value is used but was never set.
  - when: 'Uninitialised value was created by a heap allocation$'
    after: *unset_use
    kind: uninitialised
    says: This line allocates memory whose value is used but was never set.
  - when: &access 'Invalid (?:read|write) of size \d+$'
    then: &freed '^Address \S+ is [\d,]+ bytes inside a block of size [\d,]+ free''d'
    kind: use-after-free
  - when: *access
    then: '^Address \S+ is [\d,]+ bytes (?:after|before|inside) a block of size [\d,]+ alloc''d'
    kind: out-of-bounds
  - when: 'Invalid free\(\)'
    then: *freed
    kind: use-after-free
    says: This line frees memory that has already been freed.
  - when: *freed
    kind: use-after-free
    says: The memory that this line frees is used afterwards.
  - when: 'Mismatched free\(\) / delete / delete \[\]$'
    kind: invalid-pointer
    says: This line frees memory in another way than it was allocated.
    check: Use delete after new, delete[] after new[], and free after malloc.
  - when: '(?:^| )([\d,]+) (?:\([^)]*\) )?bytes in [\d,]+ blocks are definitely lost'
    kind: leak
    says: This line had allocated {1} bytes that were never freed.

  # A scanf that failed. That is no fault where the program looks at what scanf returns.
  - when: 'judge: scanf stored (\d+) of (\d+) at the end$'
    line: &result_ignored '(^|[;{}]|^(?:for|if)\b.*\)|else)\s*scanf\s*\([^;]*\)\s*;'
    kind: waiting-for-input
    says: This line reads after the input has ended, so its variable keeps the old value.
    check: Read exactly what the statement describes. A loop over n values runs while i < n, not i <= n.
  - when: 'judge: scanf stored (\d+) of (\d+) and is stuck$'
    line: *result_ignored
    kind: failed-read
    says: This scanf stores only {1} of its {2} values, because the input does not fit its format.
  - when: 'judge: scanf stored'

  # The watchers
  - when: '^judge: (the stack is full|RecursionError|StackOverflowError)'
    recursion: true
    kind: stack-overflow
    says: The call on this line is repeated, each inside the last, until the stack is full.
  - when: '^judge: the stack is full'
    kind: stack-overflow
    says: The local variables of this function are too large for the stack.
    check: Make the array smaller. It must fit in the memory limit.
  - when: '^judge: (RecursionError|StackOverflowError)'
    kind: stack-overflow
  - when: '^judge: IndexError.* judge: index (\S+) of (\d+) in (.+)'
    kind: out-of-bounds
    says: This line uses index {1} of `{3}`, which has {2 elements} (IndexError).
  - when: &java_index '^judge: (\w*IndexOutOfBoundsException): [Ii]ndex (-?\d+)(?: out of bounds for|,) length (\d+)'
    kind: out-of-bounds
    says: This line uses index {2} of `{name}`, which has {3 elements} ({1}).
  - when: *java_index
    kind: out-of-bounds
    says: This line uses index {2} of something that has {3 elements} ({1}).
  - when: '^judge: ((?:IndexError|\w*IndexOutOfBoundsException).*?)(?: judge: thrown by .*)?$'
    kind: out-of-bounds
    says: &raises This line raises {1}.
  - when: '^judge: (ZeroDivisionError.*|ArithmeticException: (?:/ by zero|BigInteger divide by zero))'
    kind: division-by-zero
    says: *raises
  - when: '^judge: (ArithmeticException: \w+ overflow)'
    kind: overflow
    says: *raises
    check: Use long, or BigInteger.
  - when: '^judge: (OverflowError.*)'
    kind: overflow
    says: *raises
    check: A float cannot hold every integer, so keep to whole numbers, with // for division.
  - when: '^judge: (NullPointerException.*?)(?: judge: thrown by .*)?$'
    kind: null-pointer
    says: *raises
    check: Create the object with new first, or test for null. readLine() returns null at the end of the input.
  - when: '^judge: (EOFError): EOF when reading a line'
    kind: waiting-for-input
    says: &reads_too_much This line asks for more input after all of it has been read ({1}).
    check: Read exactly what the statement describes. Several values may stand on one line.
  - when: '^judge: (NoSuchElementException).* thrown by java\.util\.Scanner$'
    kind: waiting-for-input
    says: *reads_too_much
    check: Read exactly what the statement describes, and with only one Scanner, because the first takes all the input.
  - when: '^judge: (MemoryError|OutOfMemoryError)'
    kind: out-of-memory
  - when: '^judge: (ValueError: (?:invalid literal|could not convert string).*|NumberFormatException.*?)(?: judge: thrown by .*)?$'
    kind: exception
    says: *raises
    check: That text is not one number of this type. Split a line that holds several values, and check the range of the type.
  - when: '^judge: (InputMismatchException.*?)(?: judge: thrown by .*)?$'
    kind: exception
    says: *raises
    check: The next value in the input is not of the type that is read. A number above 2147483647 needs nextLong().
  - when: '^judge: (ValueError: (?:not enough|too many) values to unpack.*)'
    kind: exception
    says: *raises
    check: There must be as many names on the left as values on the right. Look at how many values that line of the input has.
  - when: '^judge: ((?:NameError|UnboundLocalError).*)'
    kind: exception
    says: *raises
    check: Check the spelling, and that the name gets a value on every path to this line.
  - when: '^judge: (KeyError.*)'
    kind: exception
    says: *raises
    check: That key is not there. Test with `in` first, or use get().
  - when: '^judge: (\w+Error: .*NoneType.*)'
    kind: exception
    says: *raises
    check: A value is None. A function without a return statement gives None, and so do sort() and append().
  - when: '^judge: (TypeError: .*\bstr\b.*)'
    kind: exception
    says: *raises
    check: input() gives text. Turn text into a number with int(), and a number into text with str().
  - when: '^judge: (?!sample |the )(.+?)(?: judge: thrown by .*)?$'
    kind: exception
    says: *raises
