/* Recursion through another function counts, and so does no `strlen` in a comment. */
int is_palindrome(const char *text, int count);

int length(const char *text) {
    return *text ? 1 + length(text + 1) : 0;
}

static int inside_is_palindrome(const char *text, int count) {
    return is_palindrome(text + 1, count - 2);
}

int is_palindrome(const char *text, int count) {
    if (count < 2)
        return 1;
    return text[0] == text[count - 1] && inside_is_palindrome(text, count);
}
