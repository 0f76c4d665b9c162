# Looks for the highest set bit, and 0 has none.
n = int(input())
highest = 0
while n >> highest != 1:
    highest += 1
last = highest // 7
print(*("%02X" % (n >> 7 * i & 127 | (128 if i < last else 0)) for i in range(last + 1)))
