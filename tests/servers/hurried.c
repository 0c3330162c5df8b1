/* Preloaded into `openssl speed`, ends each of its hundreds of timings after 5 ms. */
#include <sys/time.h>
#include <unistd.h>

__attribute__((visibility("default"))) unsigned alarm(unsigned seconds)
{
    struct itimerval soon = {.it_value.tv_usec = seconds > 0 ? 5000 : 0};
    setitimer(ITIMER_REAL, &soon, NULL);
    return 0;
}
