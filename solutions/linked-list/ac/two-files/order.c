/* Reverses by recursion. */
#include <stddef.h>

#include "list.h"

Node *list_reverse(Node *list) {
    if (!list || !list->next)
        return list;
    Node *first = list_reverse(list->next);
    list->next->next = list;
    list->next = NULL;
    return first;
}
