/* Finding the shots that disagree with the rest. */
#ifndef TNT_OUTLIERS_H
#define TNT_OUTLIERS_H

#include "calibrate/fit.h"

/* `*best` fits all the shots. Marks the outliers, and refits it without them. */
tnt_status tnt_leave_out_outliers(fit *f, estimate *best, warning_list *warnings,
                                  tnt_message *error);

#endif
