m = int(input("Enter m: "))
n = (m - 1).bit_length()
u = (1 << n) - m
for i in range(m):
    print(format(i, f"0{n - 1}b") if i < u else format(i + u, f"0{n}b"))
