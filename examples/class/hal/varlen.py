n = int(input())
out = []
while n >= 128:
    out.append(n % 128 + 128)
    n = int(n / 128)
out.append(n)
print(" ".join("%02X" % byte for byte in out))
