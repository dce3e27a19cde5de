/* The functions that allocate and free; order.c has the other. */
#include <stdlib.h>

#include "list.h"

Node *list_push(Node *list, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = list;
    return node;
}

Node *list_remove(Node *list, int value) {
    Node **link = &list;
    while (*link) {
        Node *node = *link;
        if (node->value == value) {
            *link = node->next;
            free(node);
        } else {
            link = &node->next;
        }
    }
    return list;
}

void list_free(Node *list) {
    while (list) {
        Node *next = list->next;
        free(list);
        list = next;
    }
}
