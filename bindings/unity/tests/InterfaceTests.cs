using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Hariko.Tests
{
    internal static class InterfaceTests
    {
        public static void EveryStructHasTheSizeThatCGivesIt()
        {
            string[] lines = File.ReadAllLines(Path.Combine(Program.Root, "build/unity/struct_sizes.txt"));
            Expect.True(lines.Length > 80, "a size for each struct");
            MethodInfo measure = typeof(InterfaceTests).GetMethod(nameof(SizeOf), BindingFlags.NonPublic | BindingFlags.Static);
            foreach (string line in lines)
            {
                Type type = typeof(Vertex).Assembly.GetType("Hariko." + line.Split(' ')[0], true);
                Expect.Equal(line, $"{type.Name} {measure.MakeGenericMethod(type).Invoke(null, null)}");
            }
        }

        public static void ThePlugInExportsEveryImportAndHasThePackagesVersion()
        {
            Type imports = typeof(Vertex).Assembly.GetType("Hariko.Native", true);
            System.Runtime.InteropServices.Marshal.PrelinkAll(imports);
            string manifest = File.ReadAllText(Path.Combine(Program.Root, "bindings/unity/package/package.json"));
            Expect.True(manifest.Contains($"\"version\": \"{HarikoApi.Version}\"", StringComparison.Ordinal), "one version");
        }

        public static void BadInputThrowsWithItsCauseAndChangesNothing()
        {
            using Brush brush = Brush.Create();
            using PagedMesh mesh = PagedMesh.Create();
            Vec2[] points = { new Vec2(0, 0), new Vec2(1, 0), new Vec2(float.NaN, 0) };
            var error = Expect.Throws<HarikoException>("finite", () => brush.Draw(points, false, mesh));
            Expect.Equal((ErrorCode.InvalidInput, 2), (error.Code, error.Index));
            Expect.Equal(0, mesh.Pages().Length);
            Expect.Throws<HarikoException>("null", () => brush.Draw(points, false, null));
            Expect.Throws<HarikoException>("struct_size", () => brush.SetStyle(default));
            StrokeStyle style = StrokeStyle.Defaults;
            style.Join = (Join)9;
            Expect.Throws<HarikoException>("join", () => brush.SetStyle(style));
            Expect.Throws<HarikoException>("save", () => Destructible.Load(new byte[40]));
            Expect.Throws<HarikoException>("8 corners", () => HarikoApi.ImpostorCardCorners(new ImpostorCard(1, 1, 2), new Vec2[3]));
            using var pins = new Pins();
            Expect.Throws<ArgumentException>("4 x 4", () => ImageView.Of(pins.Pin(new Rgba[15]), 4, 4, true));
        }

        public static void ADisposedObjectThrowsAsTargetOrAsArgument()
        {
            using Frame frame = Frame.CreateBox();
            PagedMesh mesh = PagedMesh.Create();
            mesh.Dispose();
            mesh.Dispose();
            Expect.Throws<ObjectDisposedException>("PagedMesh", () => mesh.Clear());
            Expect.Throws<ObjectDisposedException>("PagedMesh", () => frame.Draw(mesh));
        }

        public static void ShapesCoverTheirAreas()
        {
            using var pins = new Pins();
            using Polygon polygon = Polygon.Create();
            Slice<Point> triangle = pins.Pin(new[] { new Point(0, 0), new Point(8, 0), new Point(0, 8) });
            Slice<Point> hole = pins.Pin(new[] { new Point(1, 1), new Point(3, 1), new Point(1, 3) });
            polygon.Assign(Shape.Polygon(pins.Pin(new[] { new Ring { Points = triangle }, new Ring { Points = hole } })));
            Expect.Near(30, polygon.Area(), 1e-4);
            Expect.Equal(2, polygon.Islands()[0].Rings.Length);
            polygon.Combine(BooleanOperation.Intersect, Shape.Polygon(triangle), Shape.Rectangle(0, 0, 4, 4));
            Expect.Near(16, polygon.Area(), 1e-4);
            polygon.Assign(Shape.Capsule(new Point(0, 0), new Point(10, 0), 1));
            Expect.Near(20 + Math.PI, polygon.Area(), 0.03);
            polygon.Assign(Shape.ThickPath(pins.Pin(new[] { new Point(0, 0), new Point(0, 10) }), 2));
            Expect.Near(20 + Math.PI, polygon.Area(), 0.03);
        }

        public static void AFrameMorphsToItsTarget()
        {
            using Frame from = Frame.CreateSkewed(0.1f, 2);
            using Frame to = Frame.CreateSkewed(0.5f, 2);
            using PagedMesh morphed = PagedMesh.Create();
            using PagedMesh direct = PagedMesh.Create();
            FrameOptions options = FrameOptions.Defaults;
            options.Size = new Vec2(100, 50);
            to.Draw(options, direct);
            options.Morph = 1;
            from.Draw(options, to, morphed);
            for (int i = 0; i < direct.Pages()[0].Vertices.Length; ++i)
            {
                Expect.Near(direct.Pages()[0].Vertices[i].Position.X, morphed.Pages()[0].Vertices[i].Position.X, 1e-3);
            }
        }

        public static void SeparateObjectsWorkOnSeparateThreadsAndAreFinalized()
        {
            static double Cut()
            {
                Destructible square = Destructible.FromShape(Shape.Rectangle(0, 0, 100, 100));
                for (int i = 0; i < 50; ++i)
                {
                    square.Subtract(Shape.Rectangle(2 * i, 0, 2 * i + 1, 50));
                    GC.Collect(0);
                }
                return square.GetInfo().Area;
            }
            foreach (Task<double> task in Enumerable.Range(0, 4).Select(_ => Task.Run(Cut)).ToArray())
            {
                Expect.Near(7500, task.Result, 1e-2);
            }
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }

        private static unsafe int SizeOf<T>() where T : unmanaged => sizeof(T);
    }
}
