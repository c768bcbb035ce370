using System;

namespace Hariko
{
    /// <summary>Where a square shadow mask lies on a table, and the numbers that its shaders take.</summary>
    public struct ShadowMaskLayout
    {
        /// <summary>The part of the table that shadows can reach.</summary>
        public Receiver Area;
        public PlanarProjection Projection;
        /// <summary>A point's height is its dot product with this.</summary>
        public Vec4 Plane;
        /// <summary>The height at which an edge stops widening.</summary>
        public float Reach;
        /// <summary>How far under the table a caster may lie.</summary>
        public float Tolerance;
        /// <summary>A soft edge's widest radius in texels along U, and what a step of one texel is in UV.</summary>
        public float WidestTexels;
        public Vec2 Texel;

        /// <param name="hull">Points whose convex hull holds every caster.</param>
        /// <param name="softness">An edge's radius for each unit of the caster's height.</param>
        public static ShadowMaskLayout Fit(in Receiver table, Vec4 light, Span<Vec3> hull, float softness, int size)
        {
            Mat4 toTable = HarikoApi.ReceiverMatrix(table);
            var layout = new ShadowMaskLayout
            {
                Plane = new Vec4(toTable[2], toTable[6], toTable[10], toTable[14]),
                Tolerance = 1e-4f * Math.Max(Length(table.U), Length(table.V)),
            };
            layout.Reach = layout.Tolerance;
            foreach (Vec3 point in hull)
            {
                Vec4 plane = layout.Plane;
                layout.Reach = Math.Max(layout.Reach, plane.X * point.X + plane.Y * point.Y + plane.Z * point.Z + plane.W);
            }
            // The filter reads twice its radius away, and needs an empty border beyond that.
            float widest = softness * layout.Reach;
            ReadOnlySpan<Vec4> lights = stackalloc Vec4[] { light };
            layout.Area = HarikoApi.FitReceiver(table, lights, hull, 3 * widest + 10 * layout.Tolerance);
            layout.Projection = HarikoApi.ProjectShadow(layout.Area, light);
            layout.WidestTexels = widest * size / Length(layout.Area.U);
            layout.Texel = new Vec2(1f / size, Length(layout.Area.U) / Length(layout.Area.V) / size);
            return layout;
        }

        /// <summary>Replaces a mesh with the quad that the mask covers, <c>lift</c> above the table.</summary>
        public readonly void ShowOverlay(MeshMirror<RibbonVertex> mirror, float lift)
        {
            Span<RibbonVertex> corners = stackalloc RibbonVertex[4];
            for (int i = 0; i < 4; ++i)
            {
                float u = i % 2;
                float v = i / 2;
                var position = new Vec3(
                    Area.Corner.X + Area.U.X * u + Area.V.X * v + Plane.X * lift,
                    Area.Corner.Y + Area.U.Y * u + Area.V.Y * v + Plane.Y * lift,
                    Area.Corner.Z + Area.U.Z * u + Area.V.Z * v + Plane.Z * lift);
                corners[i] = new RibbonVertex(position, new Rgba(255, 255, 255, 255), new Vec2(u, v));
            }
            mirror.Replace(corners, stackalloc uint[] { 0, 1, 3, 0, 3, 2 });
        }

        private static float Length(Vec3 v) => MathF.Sqrt(v.X * v.X + v.Y * v.Y + v.Z * v.Z);
    }
}
