#include <tntsolve/tntsolve.h>

const char *tnt_version(void)
{
    return TNT_VERSION;
}
