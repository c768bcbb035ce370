// The threads that the program lends to the runtime.
#pragma once

#include "hariko/parallel.h"

namespace hariko::cli {

/// Spreads each loop over `threads` threads, the caller's among them; 0 means one a core.
/// The first exception that a task throws ends the loop and is thrown again on the caller's thread.
ParallelFor thread_pool(unsigned threads = 0);

}  // namespace hariko::cli
