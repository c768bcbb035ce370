// @effect double_sided: One texture on both sides, each side lit by its own normal.
// @state both_faces
