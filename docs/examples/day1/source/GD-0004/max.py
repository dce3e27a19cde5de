numbers = open("max.in").read().split()[1:]
with open("max.out", "w") as out:
    print(max(map(int, numbers)), file=out)
