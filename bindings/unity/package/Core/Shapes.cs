namespace Hariko
{
    public unsafe partial struct Shape
    {
        public static Shape Circle(double x, double y, double radius)
        {
            Shape shape;
            Native.hariko_shape_circle(&shape, x, y, radius);
            return shape;
        }

        public static Shape Rectangle(double left, double bottom, double right, double top)
        {
            Shape shape;
            Native.hariko_shape_rectangle(&shape, left, bottom, right, top);
            return shape;
        }

        /// <summary>Everything within <c>radius</c> of the segment.</summary>
        public static Shape Capsule(Point a, Point b, double radius)
        {
            Shape shape = Circle(a.X, a.Y, radius);
            shape.B = b;
            return shape;
        }

        public static Shape Polygon(Slice<Point> ring)
        {
            Shape shape;
            Native.hariko_shape_ring(&shape, ring.Data, ring.Count);
            return shape;
        }

        public static Shape Polygon(Slice<Ring> rings, FillRule fill = FillRule.EvenOdd)
        {
            Shape shape = Defaults;
            shape.Rings = rings;
            shape.Fill = fill;
            return shape;
        }

        /// <summary>An open path with round joins and ends. <c>width</c> is the full width.</summary>
        public static Shape ThickPath(Slice<Point> path, double width)
        {
            Shape shape = Polygon(path);
            shape.Kind = ShapeKind.Path;
            shape.Radius = width / 2;
            return shape;
        }
    }
}
