/* Ctrl-C, put off until the work in hand can stop cleanly. A second one is not put off. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

void defer_interrupts(void);
bool is_interrupted(void);

/* Ends the process as the signal would have, if there was one. */
void obey_interrupt(void);

#endif
