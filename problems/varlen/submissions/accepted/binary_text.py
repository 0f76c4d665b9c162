# Follows the statement on a string of binary digits, with no arithmetic on N.
digits = format(int(input()), "b")
digits = "0" * (-len(digits) % 7) + digits
highest, *others = (digits[at : at + 7] for at in range(0, len(digits), 7))
encoded = ["1" + group for group in reversed(others)] + ["0" + highest]
print(*(format(int(byte, 2), "02X") for byte in encoded))
