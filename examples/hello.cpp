#include <hariko/destructible.h>

#include <cstdio>

int main() {
  auto planet = hariko::Destructible::from_shape(hariko::circle({0, 0}, 50)).value();
  const hariko::Edit bite = planet.subtract(hariko::circle({40, 25}, 12));
  for (const hariko::MeshPage& page : planet.changed_pages()) {
    std::printf("upload page %u: %zu vertices, %zu indices\n", page.id, page.vertices.size(),
                page.indices.size());
  }
  return bite && bite.area > 0 ? 0 : 1;
}
