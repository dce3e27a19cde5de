#include <fstream>

std::ifstream in("max.in");
std::ofstream out("max.out");

int main() {
    int count, most;
    in >> count >> most;
    for (int next; in >> next;)
        most = next > most ? next : most;
    out << most << '\n';
}
