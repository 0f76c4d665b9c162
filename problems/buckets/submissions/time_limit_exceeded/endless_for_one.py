# Halves Q before it looks for 1, and so misses it when Q is 1 already.
q = int(input())
count, rest = 2, q // 2
while rest != 1:
    count, rest = count + 1, rest // 2

capacities = [0]
for to_come in reversed(range(count)):
    capacities.append(max(capacities[-1] + 1, (q >> to_come) - sum(capacities)))
print(*capacities[1:])
