#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

namespace hariko::capi {

HARIKO_OPTIONS(hariko_trace_options, TraceOptions) {
  to.value(c.max_vertices, native.max_vertices);
  to.value(c.padding, native.padding);
  to.value(c.cell, native.cell);
}

}  // namespace hariko::capi

void hariko_trace_options_defaults(hariko_trace_options* options) {
  write({}, options);
}

hariko_error hariko_trace_sprite(const hariko_image* image, const hariko_trace_options* options,
                                 hariko_mesh* mesh, hariko_mesh* core, const hariko_allocator* allocator,
                                 hariko_trace_report* report, hariko_status* status) {
  HARIKO_NOT_NULL(image, mesh);
  TraceOptions chosen;
  const Allocator* source = nullptr;
  HARIKO_CHECK(read(options, chosen));
  HARIKO_CHECK(read_allocator(allocator, source));
  return capi::report(core == nullptr
                          ? trace_sprite(native(*image), chosen, mesh->object, source)
                          : trace_sprite_in_two(native(*image), chosen, core->object, mesh->object, source),
                      report, status);
}

hariko_error hariko_sheet_cell(const hariko_image* image, int32_t columns, int32_t rows, int32_t index,
                               hariko_pixel_rect* cell, hariko_status* status) {
  HARIKO_NOT_NULL(image, cell);
  return report(sheet_cell(native(*image), columns, rows, index), cell, status);
}
