#ifndef LIST_H
#define LIST_H

/* An empty list is NULL. */
typedef struct Node {
    int value;
    struct Node *next;
} Node;

/* Each of these three gives the list's new first node. */
Node *list_push(Node *list, int value);
Node *list_remove(Node *list, int value);
Node *list_reverse(Node *list);

void list_free(Node *list);

#endif
