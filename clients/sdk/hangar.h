/* Hangar's engine for any language that can call C. docs/engine.md lists the calls. */
#ifndef HANGAR_H
#define HANGAR_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes `length` bytes of a JSON request, and returns its answer: JSON in UTF-8, ending in a NUL,
   which must be given to hangar_free. A bad request gets an answer with "error". Any number of
   threads may call at once. If memory runs out, the result is null or the process ends. */
char* hangar_call(const char* request, size_t length);

/* A game in progress, in a room or on its own. Its first request opens it. One thread at a time may
   use a table, and its answers are like those of hangar_call. */
struct HangarTable;

struct HangarTable* hangar_table_new(void);
char* hangar_table_call(struct HangarTable* table, const char* request, size_t length);
void hangar_table_free(struct HangarTable* table);

void hangar_free(char* answer);

#ifdef __cplusplus
}
#endif

#endif
