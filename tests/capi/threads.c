// Separate objects work from separate threads, and one bake from several. `./dev threads` runs this
// under the thread sanitizer.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "scenes.h"

enum { thread_count = 2, scene_count = 4 };

typedef struct Share {
  size_t count;
  hariko_task_fn task;
  void* context;
  uint32_t worker;
} Share;

static void* run_share(void* argument) {
  const Share* share = argument;
  for (size_t i = share->worker; i < share->count; i += thread_count) {
    share->task(share->context, i, share->worker);
  }
  return NULL;
}

static void run_on_threads(void* user, size_t count, hariko_task_fn task, void* context) {
  (void)user;
  pthread_t threads[thread_count];
  Share shares[thread_count];
  for (uint32_t i = 0; i < thread_count; ++i) {
    shares[i] = (Share){count, task, context, i};
    pthread_create(&threads[i], NULL, run_share, &shares[i]);
  }
  for (int i = 0; i < thread_count; ++i) {
    pthread_join(threads[i], NULL);
  }
}

static void run_scenes(void* context, size_t index, uint32_t worker) {
  (void)worker;
  uint32_t* hashes = (uint32_t*)context + index * scene_count;
  hashes[0] = frame_scene();
  hashes[1] = stroke_scene();
  hariko_destructible* terrain = cut_terrain(200);
  hashes[2] = hash_terrain(terrain);
  hariko_destructible_destroy(terrain);
  hashes[3] = bake_scene(NULL);
}

int main(void) {
  // The threads go first, so that they meet anything that is set up on first use.
  uint32_t together[thread_count][scene_count] = {{0}};
  run_on_threads(NULL, thread_count, run_scenes, together);
  uint32_t alone[scene_count];
  run_scenes(alone, 0, 0);
  const hariko_parallel_for parallel = {run_on_threads, NULL, thread_count};
  int same = bake_scene(&parallel) == alone[3];
  for (int i = 0; i < thread_count; ++i) {
    same = same && memcmp(together[i], alone, sizeof(alone)) == 0;
  }
  puts(same ? "threads give the bytes that one does" : "threads give other bytes than one does");
  return same ? 0 : 1;
}
