# Grows the tree of codes one leaf at a time, by splitting the last of the shortest codes in two.
m = int(input())
short, long = [""], []
for _ in range(m - 1):
    if not short:
        short, long = sorted(long), []
    code = short.pop()
    long += [code + "0", code + "1"]
print("\n".join(short + sorted(long)))
