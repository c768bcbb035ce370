using System;

namespace Hariko
{
    /// <summary>
    /// Where Unity and hariko differ. Unity is left-handed, and a front face is clockwise: as numbers, that
    /// is the face towards cross(b - a, c - a), as in hariko. So ribbons and shadows take Unity's coordinates
    /// unchanged. Only 2D meshes, which Unity sees from -z, and pictures of models need converting.
    /// </summary>
    public static class UnityConventions
    {
        /// <summary>For 2D meshes that face Unity's camera, in one page.</summary>
        public static MeshFormat FlatFormat
        {
            get
            {
                MeshFormat format = MeshFormat.Defaults;
                format.Clockwise = true;
                format.IndexWidth = IndexWidth.Bits32;
                return format;
            }
        }

        /// <summary>Between a baked model's space and Unity's, either way. glTF importers mirror x too.</summary>
        public static Vec3 Mirrored(Vec3 point) => new Vec3(-point.X, point.Y, point.Z);

        /// <summary>A transform into Unity's space, made one into a baked model's.</summary>
        public static Mat4 Mirrored(Mat4 transform)
        {
            for (int column = 0; column < 4; ++column)
            {
                transform[4 * column] = -transform[4 * column];
            }
            return transform;
        }

        /// <summary>What a 3D transform does to the plane z = <c>depth</c>, seen along z.</summary>
        public static Affine Flattened(in Mat4 transform, float depth) => new Affine(
            new Point(transform[0], transform[1]),
            new Point(transform[4], transform[5]),
            new Point(transform[12] + (double)transform[8] * depth, transform[13] + (double)transform[9] * depth));

        /// <summary>The map that applies <c>first</c>, and then <c>second</c>.</summary>
        public static Affine Then(in Affine first, Affine second)
        {
            Point Map(Point p, double w) => new Point(
                second.XAxis.X * p.X + second.YAxis.X * p.Y + second.Offset.X * w,
                second.XAxis.Y * p.X + second.YAxis.Y * p.Y + second.Offset.Y * w);
            return new Affine(Map(first.XAxis, 0), Map(first.YAxis, 0), Map(first.Offset, 1));
        }

        /// <summary>A rectangle of <c>size</c> in a transform's x and z, centred on it and lit from its +y.</summary>
        public static Receiver Table(in Mat4 transform, Vec2 size)
        {
            var u = new Vec3(transform[0] * size.X, transform[1] * size.X, transform[2] * size.X);
            var v = new Vec3(-transform[8] * size.Y, -transform[9] * size.Y, -transform[10] * size.Y);
            var corner = new Vec3(transform[12] - (u.X + v.X) / 2, transform[13] - (u.Y + v.Y) / 2, transform[14] - (u.Z + v.Z) / 2);
            float side = (u.Y * v.Z - u.Z * v.Y) * transform[4] + (u.Z * v.X - u.X * v.Z) * transform[5] + (u.X * v.Y - u.Y * v.X) * transform[6];
            return side < 0 ? new Receiver(corner, v, u) : new Receiver(corner, u, v);
        }

        /// <summary>
        /// A sprite, from Unity's numbers: its rectangle in pixels from the texture's bottom left, and its
        /// pivot in pixels from that rectangle's.
        /// </summary>
        public static SpritePlacement Placement(int textureHeight, Vec2 corner, Vec2 size, Vec2 pivot, float pixelsPerUnit)
        {
            // A trimmed sprite's rectangle is not on whole pixels.
            int left = (int)Math.Floor(corner.X);
            int bottom = (int)Math.Floor(corner.Y);
            int top = (int)Math.Ceiling(corner.Y + size.Y);
            SpritePlacement placement = SpritePlacement.Defaults;
            placement.Cell.X = left;
            placement.Cell.Y = textureHeight - top;
            placement.Cell.Width = (int)Math.Ceiling(corner.X + size.X) - left;
            placement.Cell.Height = top - bottom;
            placement.Pivot = new Point(((double)corner.X + pivot.X - left) / placement.Cell.Width, ((double)corner.Y + pivot.Y - bottom) / placement.Cell.Height);
            placement.PixelsPerUnit = pixelsPerUnit;
            return placement;
        }

        /// <summary>Makes a plain normal map of one that Unity has imported, which keeps x in red or in alpha.</summary>
        public static void UnpackNormals(Span<Rgba> pixels)
        {
            foreach (ref Rgba pixel in pixels)
            {
                int red = pixel.R * pixel.A / 255;
                double x = red / 127.5 - 1;
                double y = pixel.G / 127.5 - 1;
                double z = Math.Sqrt(Math.Max(1 - x * x - y * y, 0));
                pixel = new Rgba((byte)red, pixel.G, (byte)Math.Round(127.5 * (z + 1)), 255);
            }
        }
    }
}
