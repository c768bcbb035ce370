#include "cli/commands.h"

int main(int argc, char** argv) {
  using namespace hariko::cli;
  const NamedCommand commands[] = {
      {"frame", frame_command},       {"stroke", stroke_command},   {"trace", trace_command},
      {"cut", cut_command},           {"polygon", polygon_command}, {"impostor", impostor_command},
      {"compare", compare_command},   {"render", render_command},   {"shadow", shadow_command},
      {"material", material_command}, {"gallery", gallery_command}, {"demo", demo_command},
#ifdef HARIKO_STUDIO
      {"studio", studio_command},
#else
      {"studio", [] { return left_out_command("studio", HARIKO_WITH_GL ? "HARIKO_STUDIO" : "HARIKO_WITH_GL"); }},
#endif
  };
  return run_program(commands, argc, argv);
}
