/* Prints the seconds that a fixed loop takes. The peer's times are recorded as multiples of it. */
#include <stdio.h>
#include <time.h>

int main(void)
{
    volatile double stored = 1;
    clock_t start = clock();
    double x = stored;
    for (long step = 0; step < 100000000; step++)
        x = x * 0.99 + 0.03;
    stored = x;
    printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    return stored > 0 ? 0 : 1;
}
