/* How many programs this process can run at once. */
#pragma once

/* The CPUs that it may use, within its container's quota. At least 1. */
unsigned usable_cpus(void);
/* The same, but the threads of one core count once: they slow each other down. */
unsigned usable_cores(void);
