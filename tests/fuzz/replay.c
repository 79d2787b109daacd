/* Stands in for libFuzzer: gives the harness each file of the working directory. */
#include "input.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The block is no longer than the file, so that a sanitizer sees a read past its end. */
static void replay(const char *path)
{
    printf("%s\n", path);
    fflush(stdout);
    struct stat facts;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &facts) != 0)
        fault("cannot open", path);
    size_t size = (size_t)facts.st_size;
    uint8_t *data = malloc(size);
    if (!data || fread(data, 1, size, file) != size)
        fault("cannot read", path);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv)
{
    glob_t found;
    if (argc != 2 || glob("*", 0, NULL, &found) != 0)
        fault("usage", "name the reader, and start in its corpus");
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    printf("[       OK ] %zu inputs of the %s corpus\n", found.gl_pathc, argv[1]);
    globfree(&found);
    return 0;
}
