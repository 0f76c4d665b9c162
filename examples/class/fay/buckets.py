def smallest_set(q):
    if q == 1:
        return [1]
    rest = smallest_set(q // 2)
    return rest + [max(rest[-1] + 1, q - sum(rest))]


print(*smallest_set(int(input())))
