#include <iostream>

int main() {
    int q;
    std::cin >> q;
    int k = 0;
    while ((1 << k) - 1 < q) k++;
    int total = 0, size = 0;
    for (int left = k - 1; left >= 0; left--) {
        do size++; while ((total + size + 1) * (1 << left) - 1 < q);
        total += size;
        std::cout << size << (left ? " " : "\n");
    }
}
