#pragma once

constexpr int kMaxBytes = 10;

// Returns the number of bytes written.
int Encode(unsigned long long n, unsigned char* bytes);
