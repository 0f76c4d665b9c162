# Treats the codes as numbers, and so loses their leading zeros.
m = int(input())
u = 2 ** (m - 1).bit_length() - m
print("\n".join(format(i if i < u else i + u, "b") for i in range(m)))
