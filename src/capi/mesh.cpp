#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

Status capi::list_pages(const Mesh& mesh, Buffer<MeshPage>& pages) {
  HARIKO_GROW(pages.resize(mesh.page_count()));
  for (std::size_t i = 0; i < pages.size(); ++i) {
    pages[i] = mesh.page(i);
  }
  return {};
}

uint32_t hariko_abi_version() {
  return HARIKO_ABI_VERSION;
}

const char* hariko_version() {
  return HARIKO_VERSION;
}

void hariko_affine_defaults(hariko_affine* affine) {
  give({}, affine);
}

void hariko_mat4_defaults(hariko_mat4* matrix) {
  give({}, matrix);
}

void hariko_mesh_format_defaults(hariko_mesh_format* format) {
  write({}, format);
}

hariko_error hariko_mesh_create(const hariko_mesh_format* format, const hariko_allocator* allocator,
                                hariko_mesh** mesh, hariko_status* status) {
  return create(allocator, mesh, status, [&](hariko_mesh& made) {
    MeshFormat chosen;
    HARIKO_TRY(read(format, chosen));
    made.object = Mesh(chosen, made.allocator);
    return Status{};
  });
}

void hariko_mesh_destroy(hariko_mesh* mesh) {
  destroy(mesh);
}

hariko_error hariko_mesh_clear(hariko_mesh* mesh, hariko_status* status) {
  HARIKO_NOT_NULL(mesh);
  mesh->object.clear();
  return report({}, status);
}

hariko_error hariko_mesh_append(hariko_mesh* mesh, const hariko_mesh* other, hariko_status* status) {
  HARIKO_NOT_NULL(mesh, other);
  return report(mesh->object.append(other->object), status);
}

hariko_error hariko_mesh_pages(hariko_mesh* mesh, const hariko_page** pages, size_t* page_count,
                               hariko_status* status) {
  HARIKO_NOT_NULL(mesh, pages, page_count);
  HARIKO_CHECK(list_pages(mesh->object, mesh->pages));
  lend(mesh->pages.span(), pages, page_count);
  return report({}, status);
}
