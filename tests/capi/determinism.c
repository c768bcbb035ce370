// Prints the hash of each scene, in the form of hashes.txt.
//
//     determinism [--expect HASHES] [--save FILE] [--load FILE]
//
// --expect fails unless the hashes are that file's. --save writes the terrain's save, and --load resumes
// from one that another platform wrote in place of its own.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenes.h"

enum { most_file_bytes = 1 << 22 };

static void fail(const char* what, const char* subject) {
  fprintf(stderr, "determinism: %s %s\n", what, subject);
  exit(1);
}

/// The contents last until the next call, and end with a zero.
static const char* read_file(const char* path, const char* mode, size_t* size) {
  static char contents[most_file_bytes + 1];
  FILE* file = fopen(path, mode);
  if (file == NULL) {
    fail("cannot read", path);
  }
  *size = fread(contents, 1, most_file_bytes, file);
  contents[*size] = 0;
  fclose(file);
  return contents;
}

static void write_file(const char* path, const uint8_t* bytes, size_t size) {
  FILE* file = fopen(path, "wb");
  if (file == NULL || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
    fail("cannot write", path);
  }
}

int main(int argc, char** argv) {
  const char* expect = NULL;
  const char* save = NULL;
  const char* load = NULL;
  for (int i = 1; i < argc; i += 2) {
    const char** option = strcmp(argv[i], "--expect") == 0 ? &expect
                          : strcmp(argv[i], "--save") == 0 ? &save
                          : strcmp(argv[i], "--load") == 0 ? &load
                                                           : NULL;
    if (option == NULL || i + 1 == argc) {
      fail("takes --expect, --save and --load, each with a file, and not", argv[i]);
    }
    *option = argv[i + 1];
  }

  hariko_destructible* terrain = cut_terrain(1000);
  const unsigned cuts = hash_terrain(terrain);
  const uint8_t* bytes = NULL;
  size_t size = 0;
  hariko_status status;
  if (hariko_destructible_save(terrain, &bytes, &size, &status) != HARIKO_ERROR_NONE) {
    fail("cannot save:", status.message);
  }
  const unsigned saved = hash_bytes(bytes, size);
  if (save != NULL) {
    write_file(save, bytes, size);
  }
  if (load != NULL) {
    bytes = (const uint8_t*)read_file(load, "rb", &size);
  }
  const unsigned resumed = resumed_scene(bytes, size);
  hariko_destructible_destroy(terrain);

  char hashes[256];
  snprintf(hashes, sizeof(hashes), "frame %08x\nstroke %08x\ncuts %08x\nsave %08x\nresumed %08x\nbake %08x\n",
           (unsigned)frame_scene(), (unsigned)stroke_scene(), cuts, saved, resumed,
           (unsigned)bake_scene(NULL));
  fputs(hashes, stdout);
  if (expect != NULL && strcmp(hashes, read_file(expect, "r", &size)) != 0) {
    fail("the hashes differ from those in", expect);
  }
  return 0;
}
