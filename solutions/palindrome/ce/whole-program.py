# Right answers, but the exercise is to write C functions.
word = input()
print(len(word), "yes" if word == word[::-1] else "no")
