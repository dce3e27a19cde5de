/* Builds the number from its highest bit down; `endl` flushes each guess. */
#include <iostream>
#include <string>

int main() {
    int n, below = 0;
    std::cin >> n;
    std::string reply;
    for (int step = 1 << 29; step > 0 && reply != "correct"; step /= 2) {
        if (below + step > n)
            continue;
        std::cout << below + step << std::endl;
        std::cin >> reply;
        if (reply == "higher")
            below += step;
    }
}
