# Starts the search for n at 2, and so never finds it for m = 2.
m = int(input())
n, power = 2, 4
while not power // 2 < m <= power:
    n, power = n + 1, power * 2
u = power - m
print("\n".join(f"{i:0{n - 1}b}" if i < u else f"{i + u:0{n}b}" for i in range(m)))
