/* What a cannon can do, with no target given. */
#ifndef TNTSOLVE_RANGE_H
#define TNTSOLVE_RANGE_H

#include <tntsolve/solve.h>

TNT_BEGIN_DECLARATIONS

TNT_END_DECLARATIONS

#endif
