q = int(input())
print(*[2**i for i in range(q.bit_length())])
