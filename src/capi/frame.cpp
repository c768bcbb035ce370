#include "capi/handles.h"

using namespace hariko;
using namespace hariko::capi;

struct hariko_frame : Handle<Frame> {
  using Handle::Handle;
};

namespace hariko::capi {

HARIKO_OPTIONS(hariko_frame_shape, FrameShape) {
  to.array(c.pairs, c.pair_count, native.pairs, "the frame's pairs are null");
  to.flag(c.closed, native.closed);
  to.value(c.thickness, native.thickness);
  to.value(c.min_size, native.min_size);
}

HARIKO_OPTIONS(hariko_frame_options, FrameOptions) {
  to.value(c.size, native.size);
  to.value(c.transform, native.transform);
  to.value(c.color, native.color);
  to.value(c.fill, native.fill);
  to.value(c.fringe, native.fringe);
  to.value(c.canvas_scale, native.canvas_scale);
  to.value(c.texel, native.texel);
  to.flag(c.textured, native.textured);
  to.value(c.texture_rate, native.texture_rate);
  to.value(c.texture_offset, native.texture_offset);
  to.value(c.wobble, native.wobble);
  to.value(c.morph, native.morph);
  to.value(c.reveal_from, native.reveal_from);
  to.value(c.reveal_to, native.reveal_to);
}

HARIKO_OPTIONS(hariko_box_frame, BoxFrame) {
  to.value(c.thickness, native.thickness);
  to.value(c.corner, native.corner);
  to.choice(c.corner_style, native.corner_style, CornerStyle::chamfer, "the corner style is unknown");
}

HARIKO_OPTIONS(hariko_balloon_frame, BalloonFrame) {
  to.value(c.thickness, native.thickness);
  to.value(c.radius, native.radius);
  to.value(c.tail_at, native.tail_at);
  to.value(c.tail_width, native.tail_width);
  to.value(c.tail_tip, native.tail_tip);
}

}  // namespace hariko::capi

namespace {

Status draw(Frame& frame, const hariko_frame_options* given, Mesh& mesh) {
  FrameOptions options;
  HARIKO_TRY(read(given, options));
  if (given != nullptr && given->morph_target != nullptr) {
    options.morph_target = &given->morph_target->object;
  }
  return frame.draw(options, mesh);
}

Status check_handle(const Frame& frame, const hariko_frame_handle& handle) {
  const bool exists = handle.pair < frame.shape().pairs.size() && handle.edge <= HARIKO_FRAME_EDGE_INNER;
  return exists ? Status{} : invalid_input("the frame has no such pair or edge", handle.pair);
}

}  // namespace

void hariko_frame_pair_defaults(hariko_frame_pair* pair) {
  give({}, pair);
}

void hariko_frame_shape_defaults(hariko_frame_shape* shape) {
  write({}, shape);
}

void hariko_frame_options_defaults(hariko_frame_options* options) {
  write({}, options);
}

void hariko_box_frame_defaults(hariko_box_frame* options) {
  write({}, options);
}

void hariko_balloon_frame_defaults(hariko_balloon_frame* options) {
  write({}, options);
}

hariko_error hariko_frame_create(const hariko_frame_shape* shape, const hariko_allocator* allocator,
                                 hariko_frame** frame, hariko_status* status) {
  return create(allocator, frame, status, [&](hariko_frame& made) {
    FrameShape chosen;
    HARIKO_TRY(read(shape, chosen));
    return adopt(Frame::create(chosen, made.allocator), made);
  });
}

hariko_error hariko_frame_create_box(const hariko_box_frame* options, const hariko_allocator* allocator,
                                     hariko_frame** frame, hariko_status* status) {
  return create(allocator, frame, status, [&](hariko_frame& made) {
    BoxFrame box;
    HARIKO_TRY(read(options, box));
    return adopt(box_frame(box, made.allocator), made);
  });
}

hariko_error hariko_frame_create_balloon(const hariko_balloon_frame* options,
                                         const hariko_allocator* allocator, hariko_frame** frame,
                                         hariko_status* status) {
  return create(allocator, frame, status, [&](hariko_frame& made) {
    BalloonFrame balloon;
    HARIKO_TRY(read(options, balloon));
    return adopt(balloon_frame(balloon, made.allocator), made);
  });
}

hariko_error hariko_frame_create_skewed(float skew, float thickness, const hariko_allocator* allocator,
                                        hariko_frame** frame, hariko_status* status) {
  return create(allocator, frame, status, [&](hariko_frame& made) {
    return adopt(skewed_frame(skew, thickness, made.allocator), made);
  });
}

hariko_error hariko_frame_create_polygon(const hariko_vec2* corners, size_t corner_count, float thickness,
                                         const hariko_allocator* allocator, hariko_frame** frame,
                                         hariko_status* status) {
  return create(allocator, frame, status, [&](hariko_frame& made) {
    return is_array(corners, corner_count)
               ? adopt(polygon_frame(native(corners, corner_count), thickness, made.allocator), made)
               : invalid_input("corners is null, or corner_count is impossibly large");
  });
}

void hariko_frame_destroy(hariko_frame* frame) {
  destroy(frame);
}

hariko_error hariko_frame_get_shape(const hariko_frame* frame, hariko_frame_shape* shape,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(frame, shape);
  write(frame->object.shape(), shape);
  return report({}, status);
}

hariko_error hariko_frame_set_shape(hariko_frame* frame, const hariko_frame_shape* shape,
                                    hariko_status* status) {
  HARIKO_NOT_NULL(frame, shape);
  FrameShape chosen;
  HARIKO_CHECK(read(shape, chosen));
  return report(frame->object.set_shape(chosen), status);
}

hariko_error hariko_frame_draw(hariko_frame* frame, const hariko_frame_options* options, hariko_mesh* mesh,
                               hariko_status* status) {
  HARIKO_NOT_NULL(frame, mesh);
  return report(draw(frame->object, options, mesh->object), status);
}

hariko_error hariko_frame_draw_many(hariko_frame* frame, const hariko_frame_options* draws, size_t draw_count,
                                    hariko_mesh* mesh, hariko_status* status) {
  HARIKO_NOT_NULL(frame, mesh);
  HARIKO_ARRAY(draws, draw_count);
  for (std::size_t i = 0; i < draw_count; ++i) {
    HARIKO_CHECK(at_index(draw(frame->object, draws + i, mesh->object), i));
  }
  return report({}, status);
}

hariko_error hariko_frame_handle_position(const hariko_frame* frame, const hariko_frame_handle* handle,
                                          const hariko_vec2* size, const hariko_affine* transform,
                                          hariko_point* position, hariko_status* status) {
  HARIKO_NOT_NULL(frame, handle, size, position);
  HARIKO_CHECK(check_handle(frame->object, *handle));
  HARIKO_REQUIRE(all_finite(native(*size), or_identity(transform)),
                 "the size or the transform is not finite");
  give(frame->object.handle_position(native(*handle), native(*size), or_identity(transform)), position);
  return report({}, status);
}

hariko_error hariko_frame_pick(const hariko_frame* frame, const hariko_point* cursor, double radius,
                               const hariko_vec2* size, const hariko_affine* transform,
                               hariko_frame_handle* handle, hariko_status* status) {
  HARIKO_NOT_NULL(frame, cursor, size, handle);
  HARIKO_REQUIRE(all_finite(native(*cursor), radius, native(*size), or_identity(transform)),
                 "the cursor, radius, size or transform is not finite");
  const auto picked = frame->object.pick(native(*cursor), radius, native(*size), or_identity(transform));
  give(picked.value_or(FrameHandle{.pair = HARIKO_NO_INDEX}), handle);
  return report({}, status);
}

hariko_error hariko_frame_drag(hariko_frame* frame, const hariko_frame_handle* handle,
                               const hariko_point* target, const hariko_vec2* size,
                               const hariko_affine* transform, hariko_status* status) {
  HARIKO_NOT_NULL(frame, handle, target, size);
  HARIKO_CHECK(check_handle(frame->object, *handle));
  return report(frame->object.drag(native(*handle), native(*target), native(*size), or_identity(transform)),
                status);
}
