#include <stdio.h>

#include "list.h"

static void print(const Node *list) {
    if (!list)
        puts("empty");
    for (; list; list = list->next)
        printf("%d%c", list->value, list->next ? ' ' : '\n');
}

int main(void) {
    Node *list = NULL;
    int count, operation, value;
    if (scanf("%d", &count) != 1)
        return 1;
    while (count-- > 0 && scanf("%d %d", &operation, &value) == 2) {
        if (operation == 1)
            list = list_push(list, value);
        else if (operation == 2)
            list = list_remove(list, value);
        else
            list = list_reverse(list);
        print(list);
    }
    list_free(list);
    return 0;
}
