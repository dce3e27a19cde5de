"""Prints one random input for the seed in its first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
