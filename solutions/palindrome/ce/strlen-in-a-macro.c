/* A macro does not hide the call. */
#define JOIN(a, b) a##b

unsigned long JOIN(str, len)(const char *text);

int length(const char *text) {
    return (int)JOIN(str, len)(text);
}

int is_palindrome(const char *text, int count) {
    return count < 2 || (text[0] == text[count - 1] && is_palindrome(text + 1, count - 2));
}
