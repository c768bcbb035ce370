// @effect alpha_blend: Blends by the alpha of the texture and the vertices.
// @state blend
