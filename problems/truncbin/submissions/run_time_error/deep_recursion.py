# One call for each code, and Python allows only about a thousand.
def codes_from(i):
    if i == m:
        return []
    code = f"{i:0{n - 1}b}" if i < u else f"{i + u:0{n}b}"
    return [code] + codes_from(i + 1)


m = int(input())
n = (m - 1).bit_length()
u = 2**n - m
print("\n".join(codes_from(0)))
