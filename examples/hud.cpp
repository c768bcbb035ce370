// A wobbling panel, a live pen stroke and a trail, batched into one mesh.
#include <hariko/frame.h>
#include <hariko/pen.h>
#include <hariko/trail.h>

#include <cstdio>

int main() {
  auto panel = hariko::box_frame({.thickness = 4, .corner = 12}).value();
  auto pen = hariko::Pen::create({.width = 8, .cap = hariko::Cap::round}, {.smoothing = 0.4F}).value();
  auto trail = hariko::Trail::create({.lifetime = 0.25}).value();
  auto brush = hariko::Brush::create({.width = 12}).value();
  hariko::Mesh mesh;
  for (int tick = 0; tick < 60; ++tick) {
    const double seconds = tick / 60.0;
    const hariko::Vec2 cursor = {4.0F * static_cast<float>(tick), static_cast<float>(tick % 20)};
    mesh.clear();
    const bool drawn = panel.draw({.size = {300, 120}, .wobble = {.amplitude = 3, .time = seconds}}, mesh) &&
                       pen.add({cursor}) && mesh.append(pen.mesh()) &&
                       trail.move_to({cursor.x, cursor.y}, seconds) &&
                       brush.draw(trail.flat_points(seconds), mesh);
    if (!drawn) {
      return 1;
    }
  }
  for (const hariko::MeshPage page : mesh) {
    std::printf("page %u: %zu vertices\n", page.id, page.vertices.size());
  }
}
