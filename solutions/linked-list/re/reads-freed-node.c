/* Frees a node before it has read the link to the next. */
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
            free(node);
            *link = node->next;
        } else {
            link = &node->next;
        }
    }
    return list;
}

Node *list_reverse(Node *list) {
    Node *reversed = NULL;
    while (list) {
        Node *next = list->next;
        list->next = reversed;
        reversed = list;
        list = next;
    }
    return reversed;
}

void list_free(Node *list) {
    while (list) {
        Node *next = list->next;
        free(list);
        list = next;
    }
}
