/* The stream turns false once a read fails. */
#include <iostream>

int main() {
    for (long long a, b; std::cin >> a >> b;)
        std::cout << a + b << '\n';
}
