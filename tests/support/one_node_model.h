// The least that the C interface takes as a model.
#pragma once

#include <hariko/hariko.h>

namespace hariko::testing {

/// One primitive in the default material. It points into itself, so it stays where it is made.
struct OneNodeModel {
  explicit OneNodeModel(const hariko_model_primitive& only) : primitive(only) {
    hariko_model_node_defaults(&node);
    hariko_model_material_defaults(&material);
    node.primitives = &primitive;
    node.primitive_count = 1;
  }
  OneNodeModel(const OneNodeModel&) = delete;
  OneNodeModel& operator=(const OneNodeModel&) = delete;

  hariko_model_primitive primitive;
  hariko_model_node node;
  hariko_model_material material;
  hariko_model model = {sizeof(hariko_model), &node, 1, &material, 1};
};

}  // namespace hariko::testing
