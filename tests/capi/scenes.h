// The scenes whose bytes must be the same on every platform and in every language. Their inputs come
// from integers alone, so that any language can repeat them.
#ifndef HARIKO_TESTS_SCENES_H
#define HARIKO_TESTS_SCENES_H

#include <hariko/hariko.h>

// Each gives a 32-bit FNV-1a hash, and ends the program if a call fails.

uint32_t frame_scene(void);
uint32_t stroke_scene(void);
uint32_t bake_scene(const hariko_parallel_for* parallel);
/// The terrain after its first `cuts` cuts, which the caller destroys.
hariko_destructible* cut_terrain(int cuts);
uint32_t hash_terrain(hariko_destructible* terrain);
/// Loads a save, and cuts it 100 times more.
uint32_t resumed_scene(const uint8_t* bytes, size_t byte_count);

uint32_t hash_bytes(const void* bytes, size_t byte_count);

#endif
