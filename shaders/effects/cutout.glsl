// @effect cutout: Invisible, and cuts away other objects where it overlaps them. The table stays.
// @state depth_only
