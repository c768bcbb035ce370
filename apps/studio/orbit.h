// The 3D camera's controls, and the way between the world and the canvas.
#pragma once

#include <optional>

#include "scene/scene.h"
#include "studio/canvas.h"

namespace hariko::studio {

/// Turns the camera about its target, with y up.
void turn(scene::Camera& camera, double yaw, double pitch);

/// The left button orbits, unless it is busy; the others pan, and the wheel zooms.
void steer(scene::Camera& camera, const Canvas& canvas, bool left_is_busy = false);

/// None for a point behind the camera.
std::optional<Point> on_canvas(const scene::Camera& camera, const Canvas& canvas, Vec3 position);

/// Where the line of sight through `screen` is at the height `y`. None where it never is.
std::optional<Vec3> at_height(const scene::Camera& camera, const Canvas& canvas, Point screen, float y);

}  // namespace hariko::studio
