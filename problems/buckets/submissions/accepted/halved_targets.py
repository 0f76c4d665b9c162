# Works back from Q: for some buckets to measure up to t, all but the largest must measure up to
# t // 2. Each bucket then makes up what its target lacks, or is the next unused size.
targets = [int(input())]
while targets[-1] > 1:
    targets.append(targets[-1] // 2)

capacities = [0]
for target in reversed(targets):
    capacities.append(max(capacities[-1] + 1, target - sum(capacities)))
print(*capacities[1:])
