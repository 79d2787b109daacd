/* The ready configs: the files of configs/, built into the command. */
#ifndef CLI_READY_H
#define CLI_READY_H

/* The text of the config called NAME or configs/NAME.json, or NULL. */
const char *ready_config(const char *name);

/* The name that `path` is probably a slip for, or NULL. */
const char *nearest_ready_config(const char *path);

/* A paragraph of --help. */
void show_ready_configs(void);

#endif
