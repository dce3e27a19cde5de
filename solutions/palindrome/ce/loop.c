/* Right answers, but no recursion. */
int length(const char *text) {
    int count = 0;
    while (text[count])
        count++;
    return count;
}

int is_palindrome(const char *text, int count) {
    for (int i = 0; i < count / 2; i++)
        if (text[i] != text[count - 1 - i])
            return 0;
    return 1;
}
