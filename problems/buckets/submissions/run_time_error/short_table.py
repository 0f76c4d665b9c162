# The table of powers of two ends too early for Q from 16384 up.
POWERS = [2**k for k in range(15)]

q = int(input())
count = 1
while POWERS[count] <= q:
    count += 1

capacities = [0]
for power in reversed(POWERS[:count]):
    capacities.append(max(capacities[-1] + 1, q // power - sum(capacities)))
print(*capacities[1:])
