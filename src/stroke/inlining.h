// A build for speed makes one function of a whole pass, and a build for size keeps its steps apart.
#pragma once

#ifdef __OPTIMIZE_SIZE__
#define HARIKO_WHOLE
#define HARIKO_STEP [[gnu::noinline]]
#else
#define HARIKO_WHOLE [[gnu::flatten]]
#define HARIKO_STEP
#endif
