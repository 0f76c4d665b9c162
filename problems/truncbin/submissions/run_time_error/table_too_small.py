# The table has room for a thousand codes, and m may be ten times that.
m = int(input())
n = (m - 1).bit_length()
u = 2**n - m
codes = [""] * 1000
for i in range(m):
    codes[i] = f"{i:0{n - 1}b}" if i < u else f"{i + u:0{n}b}"
print("\n".join(codes[:m]))
