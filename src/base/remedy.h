/* Remedies that a search has found. They are kept in a message's last argument, spelt as in
 * remedies.def, so they are offered after SAY, and go wherever the message is copied. */
#ifndef TNT_REMEDY_H
#define TNT_REMEDY_H

#include <tntsolve/tntsolve.h>

/* Adds a setting to the remedy in hand. `value` has no space or bar; `message` may be NULL. */
void tnt_offer(tnt_message *message, const char *name, const char *value);

/* What is offered next is an alternative to what has been. */
void tnt_offer_another(tnt_message *message);

bool tnt_has_offer(const tnt_message *message);

#endif
