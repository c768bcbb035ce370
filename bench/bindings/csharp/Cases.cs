using System;
using System.Linq;

namespace Hariko.Bench
{
    /// <summary>The workloads of ../cases.h. What they make lasts as long as the program.</summary>
    internal static class Cases
    {
        private static readonly Pins Pins = new Pins();

        private static StrokeStyle Style
        {
            get
            {
                StrokeStyle style = StrokeStyle.Defaults;
                style.Width = 4;
                return style;
            }
        }

        public static Func<int> Prepare(string feature, int n) => feature switch
        {
            "frame" => Frames(n),
            "stroke" => Stroke(n),
            "pen" => LivePen(n),
            "trail" => FlatTrail(n),
            "sprite" => Sprite(n),
            "polygon" => Lens(n),
            "cut" => () => Cut(n),
            "shadow" => Shadow(n),
            "impostor" => Impostor(n),
            _ => throw new ArgumentException($"no case is named {feature}"),
        };

        private static T[] Each<T>(int n, Func<int, T> make) => Enumerable.Range(0, n).Select(make).ToArray();

        private static Vec2[] Walk(int n) => Each(n, i => new Vec2(10 * i, i * 7 % 5));

        private static ModelPrimitive Litter(int n) => new ModelPrimitive
        {
            Positions = Pins.Pin(Each(3 * n, i => new Vec3(
                (i / 3 * 389 % 128 + (i % 3 == 1 ? 8 : 0) - 64) / 64f, (8 + i % 3) / 64f, (i / 3 * 233 % 127 + (i % 3 == 2 ? 8 : 0) - 64) / 64f))),
            Indices = Pins.Pin(Each(3 * n, i => (uint)i)),
        };

        private static int Vertices(Slice<Page> pages)
        {
            int total = 0;
            foreach (ref readonly Page page in pages)
            {
                total += page.Vertices.Length;
            }
            return total;
        }

        private static Func<int> Drawing(Action<PagedMesh> draw)
        {
            PagedMesh mesh = PagedMesh.Create();
            return () =>
            {
                mesh.Clear();
                draw(mesh);
                return Vertices(mesh.Pages());
            };
        }

        private static Func<int> Frames(int n)
        {
            Frame balloon = Frame.CreateBalloon();
            FrameOptions[] draws = Each(n, _ => FrameOptions.Defaults);
            for (int i = 0; i < n; ++i)
            {
                draws[i].Size = new Vec2(100 + i % 400, 80);
            }
            return Drawing(mesh => balloon.DrawMany(draws, mesh));
        }

        private static Func<int> Stroke(int n)
        {
            var (brush, points) = (Brush.Create(Style), Walk(n));
            return Drawing(mesh => brush.Draw(points, false, mesh));
        }

        private static Func<int> LivePen(int n)
        {
            Pen pen = Pen.Create(Style, PenOptions.Defaults, MeshFormat.Defaults);
            PenSample[] samples = Array.ConvertAll(Walk(n), point => new PenSample(point, 1, 0));
            return () =>
            {
                pen.Begin();
                pen.Add(samples, default);
                return Vertices(pen.TakeView().Pages);
            };
        }

        private static Func<int> FlatTrail(int n)
        {
            TrailOptions options = TrailOptions.Defaults;
            options.Capacity = (uint)n;
            var (trail, brush) = (Trail.Create(options), Brush.Create(Style));
            Array.ForEach(Walk(n), point => trail.MoveTo(point.X, point.Y, 0, 0));
            return Drawing(mesh => trail.Draw(0, brush, mesh));
        }

        private static Func<int> Sprite(int n)
        {
            int Squared(int at) => (2 * at - n) * (2 * at - n);
            Rgba[] pixels = Each(n * n, i => new Rgba(255, 255, 255, Squared(i % n) + Squared(i / n) < n * n ? (byte)255 : (byte)0));
            ImageView image = ImageView.Of(Pins.Pin(pixels), n, n, bottomFirst: false);
            return Drawing(mesh => HarikoApi.TraceSprite(image, mesh));
        }

        private static Func<int> Lens(int n)
        {
            Polygon region = Polygon.Create();
            return () =>
            {
                var (left, right) = (Shape.Circle(0, 0, 100), Shape.Circle(50, 0, 100));
                left.Sides = right.Sides = n;
                region.Combine(BooleanOperation.Intersect, left, right);
                return region.Triangulate().Indices.Length;
            };
        }

        private static int Cut(int n)
        {
            using Destructible ground = Destructible.FromShape(Shape.Rectangle(0, 0, 1024, 512));
            int pages = 0;
            for (int i = 0; i < n; ++i)
            {
                ground.Subtract(Shape.Circle(i * 389 % 1024, i * 233 % 512, 9));
                pages += ground.Pages(PageSet.Changed).Length;
            }
            return pages;
        }

        private static Func<int> Shadow(int n)
        {
            ModelPrimitive litter = Litter(n);
            ShadowCaster[] casters = { new ShadowCaster { Positions = litter.Positions, Indices = litter.Indices, Transform = Mat4.Defaults } };
            ShadowShape shape = ShadowShape.Create();
            return () =>
            {
                shape.Cast(Receiver.Defaults, new Vec4(0, 1, 0.25f, 0), casters);
                return shape.Mesh(0).Indices.Length;
            };
        }

        private static Func<int> Impostor(int n)
        {
            ModelNode node = ModelNode.Defaults;
            node.Primitives = Pins.Copy<ModelPrimitive>(new[] { Litter(40) });
            Model model = Model.Defaults;
            model.Nodes = Pins.Copy<ModelNode>(new[] { node });
            model.Materials = Pins.Copy<ModelMaterial>(new[] { ModelMaterial.Defaults });
            ImpostorOptions options = ImpostorOptions.Defaults;
            options.Views = 4;
            options.Size = n;
            ImpostorBaker baker = ImpostorBaker.Create(model, options, 1);
            return () => baker.Bake(0).Albedo.Length;
        }
    }
}
