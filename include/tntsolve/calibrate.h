/* Fitting a cannon to shots that were really fired. */
#ifndef TNTSOLVE_CALIBRATE_H
#define TNTSOLVE_CALIBRATE_H

#include <tntsolve/lists.h>

TNT_BEGIN_DECLARATIONS

TNT_END_DECLARATIONS

#endif
