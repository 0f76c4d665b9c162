n = int(input())
groups = []
while True:
    n, low = divmod(n, 128)
    groups.append(low + 128 if n else low)
    if not n:
        break
print(" ".join(f"{g:02X}" for g in groups))
