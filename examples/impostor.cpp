// Bakes a triangle into an impostor, and picks the tile that a plain sprite would show.
#include <hariko/impostor.h>

#include <cstdio>

int main() {
  const hariko::Vec3 positions[] = {{-1, 0, 0}, {1, 0, 0}, {0, 2, 0}};
  const std::uint32_t indices[] = {0, 1, 2};
  const hariko::ModelPrimitive mesh[] = {{.positions = positions, .indices = indices}};
  const hariko::ModelNode nodes[] = {{.primitives = mesh}};
  const hariko::ModelMaterial materials[] = {{.base_color = {0.1F, 0.5F, 0.1F, 1}, .double_sided = true}};

  auto baker = hariko::ImpostorBaker::create({nodes, materials}, {.views = 8, .size = 512});
  const auto page = baker->bake();
  if (!page) {
    std::puts(baker ? page.status().message : baker.status().message);
    return 1;
  }
  const hariko::ImageView albedo = page.value()[hariko::ImpostorMap::albedo][0];
  const hariko::ViewChoice choice = hariko::nearest_view(baker->plan().grid, {1, 0.3F, 2});
  std::printf("%dx%d atlas; show tile %d\n", albedo.width, albedo.height, choice.view);
}
