using System;
using System.Collections.Generic;
using System.Linq;

namespace Hariko.Tests
{
    /// <summary>The logic behind the components that keep a Unity mesh or collider in step.</summary>
    internal static class MirrorTests
    {
        public static void AFlatMeshFacesUnitysCameraAndIsBounded()
        {
            StrokeStyle style = StrokeStyle.Defaults;
            style.Width = 2;
            style.Fringe = 0;
            using Brush brush = Brush.Create(style);
            using PagedMesh mesh = PagedMesh.Create(UnityConventions.FlatFormat);
            brush.Draw(new[] { new Vec2(3, 5), new Vec2(13, 5) }, false, mesh);
            var mirror = new MeshMirror<Vertex>();
            var engine = new EngineMesh();
            mirror.Show(mesh);
            engine.Upload(mirror);
            Expect.Near(20, engine.FrontArea, 1e-4);
            Expect.Equal((new Vec3(3, 4, 0), new Vec3(13, 6, 0)), mirror.Bounds);
            mesh.Clear();
            mirror.Show(mesh);
            Expect.Equal(0, mirror.IndexCount);
        }

        public static void APensPartialUploadsAddUpToItsWholeMesh()
        {
            foreach (byte alpha in new byte[] { 255, 100 })
            {
                StrokeStyle style = StrokeStyle.Defaults;
                style.Width = 9;
                style.TaperEnd = 30;
                style.Color.A = alpha;
                using Pen pen = Pen.Create(style, PenOptions.Defaults, UnityConventions.FlatFormat);
                using PagedMesh whole = PagedMesh.Create(UnityConventions.FlatFormat);
                var (mirror, engine) = (new MeshMirror<Vertex>(), new EngineMesh());
                var (freshMirror, fresh) = (new MeshMirror<Vertex>(), new EngineMesh());
                for (int frame = 0; frame < 150; ++frame)
                {
                    PenSample At(int i) => new PenSample(new Vec2(i + 60 * MathF.Cos(i / 9f), 60 * MathF.Sin(i / 9f)), 1, i);
                    pen.Add(new[] { At(3 * frame), At(3 * frame + 1) }, default);
                    pen.Add(new[] { At(3 * frame + 2) }, frame % 2 == 0 ? new[] { At(3 * frame + 5), At(3 * frame + 9) } : null);
                    mirror.Show(pen);
                    engine.Upload(mirror);
                    whole.Clear();
                    pen.AppendTo(whole);
                    freshMirror.Show(whole);
                    fresh.Upload(freshMirror);
                    Expect.True(frame % 10 != 9 || fresh.Triangles.SequenceEqual(engine.Triangles), $"equal triangles in frame {frame}");
                }
                Expect.True(engine.VerticesSent * 5 < fresh.VerticesSent, $"{engine.VerticesSent} vertices sent, far below {fresh.VerticesSent}");
            }
        }

        public static void ADestructiblesMeshAndColliderFollowItsCuts()
        {
            // Far from (0, 0), so that its origin is not.
            using Destructible solid = Solid(Shape.Rectangle(1000, 1000, 1512, 1256));
            var (slots, engine) = (new PageSlots(), new EngineMesh());
            var (colliders, paths) = (new ColliderSlots(), new PathList());
            var random = new Lcg(7);
            long wholeUploads = 0;
            for (int cut = 0; cut < 900; ++cut)
            {
                solid.Subtract(Shape.Circle(1000 + random.Next(512), 1000 + random.Next(256), 2 + random.Next(cut < 800 ? 8 : 60)));
                slots.Update(solid);
                engine.Upload(slots.Mirror);
                colliders.Update(solid, 0, paths);
                wholeUploads += solid.Pages(PageSet.All).ToArray().Sum(page => page.Vertices.Length);
                if (cut % 25 == 24)
                {
                    Expect.Near(solid.GetInfo().Area, engine.FrontArea, 0.5);
                    Expect.Near(solid.GetInfo().Area, paths.Area, 2);
                }
            }
            Expect.True(engine.Triangles.All(t => t.A.X >= 1000 && t.A.Y >= 1000), "vertices in the solid's own space");
            Expect.True(engine.VerticesSent * 5 < wholeUploads, $"{engine.VerticesSent} vertices sent, far below {wholeUploads}");
            Expect.True(paths.Writes < 4 * 900, $"a few paths a cut, and not {paths.Writes} in all");

            solid.Subtract(Shape.Rectangle(900, 900, 1600, 1300));
            slots.Update(solid);
            colliders.Update(solid, 0, paths);
            Expect.Equal((0, 0), (slots.Mirror.IndexCount, paths.Paths.Count));
        }

        public static void ALoadedOrDetachedSolidAndANewColliderAreFilledWhole()
        {
            using Destructible solid = Solid(Shape.Rectangle(0, 0, 10, 1));
            var (slots, engine) = (new PageSlots(), new EngineMesh());
            var (colliders, paths) = (new ColliderSlots(), new PathList());
            void ExpectShown(Destructible shown, double area)
            {
                slots.Update(shown);
                engine.Upload(slots.Mirror);
                colliders.Update(shown, 0, paths);
                Expect.Near(area, engine.FrontArea, 1e-3);
                Expect.Near(area, paths.Area, 1e-3);
            }
            solid.Subtract(Shape.Rectangle(3, -1, 4, 2));
            ExpectShown(solid, 9);

            paths = new PathList();
            colliders.Restart(solid, paths);
            ExpectShown(solid, 9);

            using Destructible loaded = Destructible.Load(solid.Save());
            slots.Clear();
            // As an undo in the editor may.
            paths.Resize(0);
            ExpectShown(loaded, 9);

            using Destructible piece = solid.Detach(solid.Islands().ToArray().Single(island => island.Area < 4).Id);
            slots.Clear();
            ExpectShown(piece, 3);
        }

        public static void IslandsComeLooseOfAnchorsOrOfTheLargest()
        {
            using Destructible solid = Solid(Shape.Rectangle(0, 0, 10, 1));
            solid.Subtract(Shape.Rectangle(1, -1, 2, 2));
            solid.Subtract(Shape.Rectangle(7, -1, 8, 2));
            var loose = new List<uint>();
            string Areas(bool anchored)
            {
                LooseIslands.Find(solid, anchored, loose);
                return string.Join(" ", solid.Islands().ToArray().Where(island => loose.Contains(island.Id)).Select(island => Math.Round(island.Area)).OrderBy(area => area));
            }
            Expect.Equal("1 2", Areas(false));
            solid.SetAnchors(new[] { new Box(new Point(0, 0), new Point(0.5, 1)) });
            Expect.Equal("2 5", Areas(true));
        }

        public static void AFrameOfEveryFeatureAllocatesNothing()
        {
            using Frame frame = Frame.CreateBalloon();
            using Brush brush = Brush.Create();
            using Pen pen = Pen.Create(StrokeStyle.Defaults, PenOptions.Defaults, UnityConventions.FlatFormat);
            using Trail trail = Trail.Create();
            using Ribbon ribbon = Ribbon.Create();
            using PagedMesh mesh = PagedMesh.Create(UnityConventions.FlatFormat);
            using Destructible solid = Solid(Shape.Rectangle(0, 0, 100, 100));
            var (flat, inked, strip) = (new MeshMirror<Vertex>(), new MeshMirror<Vertex>(), new MeshMirror<RibbonVertex>());
            var (slots, colliders, paths, loose, pins) = (new PageSlots(), new ColliderSlots(), new IgnoredPaths(), new List<uint>(), new Pins());
            var (dashes, hull, sample) = (new[] { 3f, 2f }, new[] { new Vec3(0, 1, 0), new Vec3(0.5f, 0.5f, 0.5f) }, new PenSample[1]);
            void Step(int i)
            {
                mesh.Clear();
                FrameOptions options = FrameOptions.Defaults;
                options.Size = new Vec2(100 + i % 50, 80);
                frame.Draw(options, mesh);
                using (pins)
                {
                    StrokeStyle style = StrokeStyle.Defaults;
                    style.Dashes = pins.Pin(dashes);
                    brush.SetStyle(style);
                }
                trail.MoveTo(i % 50, i % 2, 0, i / 16.0);
                trail.Draw(i / 16.0, brush, mesh);
                flat.Show(mesh);
                RibbonView view = ribbon.Build(trail.Points(i / 16.0), new Vec4(0, 0, -1, 0));
                strip.Replace(view.Vertices, view.Indices);
                ShadowMaskLayout.Fit(Receiver.Defaults, new Vec4(0, 1, 0, 0), hull, 0.1f, 256).ShowOverlay(strip, 0.01f);
                if (i % 50 == 0)
                {
                    pen.Begin();
                }
                sample[0] = new PenSample(new Vec2(i % 50 * 5, i % 2), 1, i);
                pen.Add(sample, default);
                inked.Show(pen);
                Shape bite = Shape.Rectangle(40, 40, 50 + i % 50 / 2, 60);
                _ = i % 2 == 0 ? solid.Subtract(bite) : solid.Add(bite);
                LooseIslands.Find(solid, false, loose);
                slots.Update(solid);
                colliders.Update(solid, 0.01, paths);
                inked.MarkSent();
                slots.Mirror.MarkSent();
            }
            long Allocated(int from, Action<int> step)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int i = from; i < from + 200; ++i)
                {
                    step(i);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Expect.True(Allocated(0, Step) > 0, "the counter to see the buffers grow at first");
            Expect.Equal(0, Allocated(200, Step));
        }

        private static Destructible Solid(in Shape shape)
        {
            DestructibleOptions options = DestructibleOptions.Defaults;
            options.Format = UnityConventions.FlatFormat;
            return Destructible.FromShape(shape, options);
        }

        private sealed class IgnoredPaths : IPathList
        {
            public void Resize(int count) { }

            public void Write(int index, Slice<Vec2> points) { }

            public void Copy(int source, int target) { }
        }
    }
}
