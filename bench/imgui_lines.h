// Dear ImGui's polylines, the peer of strokes and frames.
#pragma once

#include <imgui.h>
#include <imgui_internal.h>

#include <span>

#include "hariko/vector.h"

namespace hariko::bench {

/// A draw list with a geometric fringe and 16-bit indices, which keeps its buffers.
class ImGuiLines {
 public:
  ImGuiLines() : list_(&shared_) {
    shared_.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AllowVtxOffset;
  }

  void clear() { list_._ResetForNewFrame(); }
  void add(std::span<const Vec2> points, float width, bool closed) {
    list_.AddPolyline(reinterpret_cast<const ImVec2*>(points.data()), static_cast<int>(points.size()),
                      IM_COL32_WHITE, closed ? ImDrawFlags_Closed : 0, width);
  }
  int vertex_count() const { return list_.VtxBuffer.Size; }

 private:
  ImDrawListSharedData shared_;
  ImDrawList list_;
};

}  // namespace hariko::bench
