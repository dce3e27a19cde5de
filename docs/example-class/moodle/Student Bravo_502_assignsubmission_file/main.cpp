#include <iostream>
#include <map>
#include <set>
using namespace std;

typedef pair<int, int> Point;
set<Point> attacked;
map<Point, long long> known;

long long ways(Point p) {
    if (p.first < 0 || p.second < 0 || attacked.count(p))
        return 0;
    if (p == Point(0, 0))
        return 1;
    if (!known.count(p))
        known[p] = ways(Point(p.first - 1, p.second)) + ways(Point(p.first, p.second - 1));
    return known[p];
}

int main() {
    Point goal, horse;
    cin >> goal.first >> goal.second >> horse.first >> horse.second;
    attacked.insert(horse);
    for (int a = -2; a <= 2; a++)
        for (int b = -2; b <= 2; b++)
            if (a * a + b * b == 5)
                attacked.insert(Point(horse.first + a, horse.second + b));
    cout << ways(goal) << endl;
}
