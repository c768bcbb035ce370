// Frame documents. docs/frames.md describes the format.
#pragma once

#include <string>

#include "hariko/frame.h"
#include "io/json.h"

namespace hariko::io {

struct FrameDocument {
  Frame frame;
  Color color;
  Color fill = {0, 0, 0, 0};
};

/// Throws FileError, naming the file and the field.
FrameDocument parse_frame(const Json& document);

/// Every number reads back to the same bits. A ready-made shape is written as its pairs.
std::string frame_json(const FrameDocument& document);

}  // namespace hariko::io
