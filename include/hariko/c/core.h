// Versions, errors, memory, threads and plain values.
// Part of hariko.h, which has the rules for every call.
#ifndef HARIKO_C_CORE_H
#define HARIKO_C_CORE_H

#include <stddef.h>
#include <stdint.h>

// On Windows the exports come from a .def file, so that one build serves both libraries.
#if defined(__GNUC__) && !defined(_WIN32)
#define HARIKO_API __attribute__((visibility("default")))
#else
#define HARIKO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Changes whenever a struct or a function here does.
#define HARIKO_ABI_VERSION 1
#define HARIKO_NO_INDEX 0xffffffff

/// 0 or 1.
typedef uint8_t hariko_bool;

typedef uint8_t hariko_error;
enum {
  HARIKO_ERROR_NONE = 0,
  /// An argument is null, malformed, not finite or out of its range.
  HARIKO_ERROR_INVALID_INPUT = 1,
  /// The input is well formed, but past a documented limit.
  HARIKO_ERROR_LIMIT = 2,
  HARIKO_ERROR_OUT_OF_MEMORY = 3,
  /// The caller's callback asked to stop.
  HARIKO_ERROR_CANCELLED = 4
};

typedef struct hariko_status {
  hariko_error error;
  /// The element of the input that is at fault, or HARIKO_NO_INDEX.
  uint32_t index;
  /// Names the cause, in ASCII. It never dangles.
  const char* message;
} hariko_status;

/// Returns memory aligned as malloc's is, or null to refuse.
typedef void* (*hariko_allocate_fn)(void* user, size_t bytes);
typedef void (*hariko_release_fn)(void* user, void* memory, size_t bytes);

/// The struct itself must outlive every object made with it. The default is malloc and free.
typedef struct hariko_allocator {
  hariko_allocate_fn allocate;
  hariko_release_fn release;
  void* user;
} hariko_allocator;

/// `worker` is below `workers`, and no two tasks that run at the same time share one.
typedef void (*hariko_task_fn)(void* context, size_t index, uint32_t worker);
/// Calls `task` once for every index below `count`, in any order, and returns when all are done.
typedef void (*hariko_run_fn)(void* user, size_t count, hariko_task_fn task, void* context);

/// The caller's way to spread work. The default runs everything on the calling thread.
typedef struct hariko_parallel_for {
  hariko_run_fn run;
  void* user;
  /// From 1 to 1,024.
  uint32_t workers;
} hariko_parallel_for;

/// The library's HARIKO_ABI_VERSION. Compare the two before any other call.
HARIKO_API uint32_t hariko_abi_version(void);
/// As "major.minor.patch".
HARIKO_API const char* hariko_version(void);

typedef struct hariko_vec2 {
  float x;
  float y;
} hariko_vec2;

typedef struct hariko_vec3 {
  float x;
  float y;
  float z;
} hariko_vec3;

typedef struct hariko_vec4 {
  float x;
  float y;
  float z;
  float w;
} hariko_vec4;

/// Column-major for column vectors.
typedef struct hariko_mat4 {
  float m[16];
} hariko_mat4;

typedef struct hariko_point {
  double x;
  double y;
} hariko_point;

/// A 2D affine map, given by the images of the two axes and of the origin.
typedef struct hariko_affine {
  hariko_point x_axis;
  hariko_point y_axis;
  hariko_point offset;
} hariko_affine;

typedef struct hariko_box {
  hariko_point min;
  hariko_point max;
} hariko_box;

/// sRGB with straight alpha.
typedef struct hariko_color {
  uint8_t r;
  uint8_t g;
  uint8_t b;
  uint8_t a;
} hariko_color;

/// Pixels that the caller owns, at most 16,384 a side.
typedef struct hariko_image {
  /// The top left pixel.
  const hariko_color* pixels;
  int32_t width;
  int32_t height;
  /// Pixels from a row to the one below it: 0 for `width`, negative for rows stored bottom first.
  ptrdiff_t stride;
} hariko_image;

/// In pixels from the image's top left corner.
typedef struct hariko_pixel_rect {
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
} hariko_pixel_rect;

/// The identity.
HARIKO_API void hariko_affine_defaults(hariko_affine* affine);
/// The identity.
HARIKO_API void hariko_mat4_defaults(hariko_mat4* matrix);

#ifdef __cplusplus
}
#endif

#endif
