m = input()
n = 1
while 2**n < m:
    n += 1
u = 2**n - m
for i in range(m):
    if i < u:
        print(bin(i)[2:].rjust(n - 1, "0"))
    else:
        print(bin(i + u)[2:].rjust(n, "0"))
