#include <stdio.h>

int length(const char *text);
int is_palindrome(const char *text, int count);

int main(void) {
    char word[101];
    if (scanf("%100s", word) != 1)
        return 1;
    const int count = length(word);
    printf("%d %s\n", count, is_palindrome(word, count) ? "yes" : "no");
    return 0;
}
