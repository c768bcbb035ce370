// Strokes against the area that their true shape covers in each pixel.
#include "stroke/drawing.h"
#include "support/stroke_inputs.h"

namespace hariko::testing {
namespace {

TEST(StrokeInk, IsWithinTwoPercentOfTheAreaAtEveryWidth) {
  for (const float width : {0.25F, 0.5F, 0.75F, 1.0F, 1.5F, 2.0F, 4.0F, 16.0F, 64.0F}) {
    const io::FlatMesh line = flat(drawn({{3.3F, 4.1F}, {63.3F, 84.1F}}, {.width = width}));
    EXPECT_NEAR(ink_of(line), 100 * width, 2 * width) << width;
  }
}

}  // namespace
}  // namespace hariko::testing
