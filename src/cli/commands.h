/* The commands, one to a file. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "arguments.h"
#include "language.h"

extern const command SOLVE_COMMAND;
extern const command BUILD_COMMAND;
extern const command TUNE_COMMAND;
extern const command TABLE_COMMAND;
extern const command REACH_COMMAND;
extern const command SIMULATE_COMMAND;
extern const command REPLAY_COMMAND;
extern const command BATCH_COMMAND;
extern const command CALIBRATE_COMMAND;
extern const command IMPORT_COMMAND;
extern const command EXPORT_COMMAND;
extern const command CONFIG_COMMAND;

#endif
