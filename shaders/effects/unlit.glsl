// @effect unlit: No lighting: the surface shows its own colour.
// @state lighting
