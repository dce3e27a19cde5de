/* What a program and an interactor say to each other. While a test is judged their pipes join them
 * directly, as a relay would cost time. So a failed test is run once more, through this relay. */
#pragma once

#include "model/result.h"

/* Our ends of the pipes of the program or the interactor. */
typedef struct {
    int from, *to; /* it writes to the first and reads from the second */
    int ended;     /* readable once it has ended */
} ExchangeSide;

/* Passes on what each says until the interactor ends, or the program has ended and the interactor
 * falls silent. It may close a `to`, and then sets it to -1. Keep the other end of each `to` open,
 * so that no write fails. Gives the end of the exchange, in the form of Evidence.exchange. */
Excerpt exchange_relay(Arena *arena, const ExchangeSide *program, const ExchangeSide *interactor);
