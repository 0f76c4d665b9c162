q = int(input())
k = len(bin(q)) - 2
buckets = []
x = 1
while len(buckets) < k:
    if (sum(buckets) + x + 1) * 2 ** (k - len(buckets) - 1) > q:
        buckets.append(x)
    x += 1
print(" ".join(map(str, buckets)))
