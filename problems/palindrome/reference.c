int length(const char *text) {
    int count = 0;
    while (text[count])
        count++;
    return count;
}

int is_palindrome(const char *text, int count) {
    return count < 2 || (text[0] == text[count - 1] && is_palindrome(text + 1, count - 2));
}
