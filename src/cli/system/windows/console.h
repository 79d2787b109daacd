/* UTF-8 on the console. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <stdbool.h>

bool is_console(int descriptor);

/* Until exit, shows as UTF-8 whatever standard output and standard error send to a console. */
void relay_to_console(void);

#endif
