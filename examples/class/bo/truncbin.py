m = int(input())
n = (m - 1).bit_length()
u = 2**n - m
codes = [bin(i)[2:].zfill(n - 1) for i in range(u)]
codes += [bin(i + u)[2:].zfill(n) for i in range(u, m)]
print("\n".join(codes))
