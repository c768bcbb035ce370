using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Hariko.Tests
{
    /// <summary>The scenes of tests/capi/scenes.c, through the C# interface.</summary>
    internal static class DeterminismTests
    {
        private const uint EmptyHash = 2166136261;

        private static string HashFile => Path.Combine(Program.Root, "tests/capi/hashes.txt");

        public static void FramesGiveThePinnedHash()
        {
            using PagedMesh mesh = PagedMesh.Create();
            using Frame frame = Frame.CreateBalloon();
            FrameOptions options = FrameOptions.Defaults;
            options.Fill = new Rgba(10, 20, 30, 255);
            options.Wobble.Amplitude = 3;
            var random = new Lcg(1);
            for (int i = 0; i < 16; ++i)
            {
                options.Size = new Vec2(100 + random.Next(400), 60 + random.Next(200));
                options.Wobble.Time = i / 8.0;
                frame.Draw(options, mesh);
            }
            ExpectPinned("frame", Hash(mesh.Pages()));
        }

        public static void StrokesGiveThePinnedHash()
        {
            var points = new Vec2[500];
            var random = new Lcg(2);
            Vec2 at = default;
            for (int i = 0; i < points.Length; ++i)
            {
                points[i] = at = new Vec2(at.X + random.Next(41) - 16, at.Y + random.Next(41) - 20);
            }
            StrokeStyle style = StrokeStyle.Defaults;
            style.Width = 6;
            style.Join = Join.Round;
            style.Cap = Cap.Round;
            using PagedMesh mesh = PagedMesh.Create();
            using Brush brush = Brush.Create(style);
            brush.Draw(points, false, mesh);
            style.Color.A = 128;
            brush.SetStyle(style);
            brush.Draw(points, false, mesh);
            ExpectPinned("stroke", Hash(mesh.Pages()));
        }

        public static void CutsGiveThePinnedHashAndSavesCrossToCAndBack()
        {
            using Destructible terrain = Destructible.FromShape(Shape.Rectangle(0, 0, 1024, 512));
            Cut(terrain, 3, 1000);
            ExpectPinned("cuts", Hash(terrain.Pages(PageSet.All)));
            ExpectPinned("save", Mix(EmptyHash, terrain.Save().Span));

            using var scratch = new Scratch();
            File.WriteAllBytes(scratch["ours"], terrain.Save().ToArray());
            Expect.Equal(File.ReadAllText(HashFile), scratch.Run("tests/capi/determinism", "--load ours --save theirs"));
            using Destructible resumed = Destructible.Load(File.ReadAllBytes(scratch["theirs"]));
            Cut(resumed, 4, 100);
            ExpectPinned("resumed", Hash(resumed.Pages(PageSet.All)));
        }

        public static void ABakeGivesThePinnedHashOnAnyNumberOfThreads()
        {
            var random = new Lcg(5);
            Vec3[] positions = Enumerable.Range(0, 120)
                .Select(_ => new Vec3(random.Next(201) - 100, random.Next(201) - 100, random.Next(201) - 100)).ToArray();
            uint[] indices = Enumerable.Range(0, 120).Select(i => (uint)i).ToArray();
            using var pins = new Pins();
            ModelNode node = ModelNode.Defaults;
            node.Primitives = pins.Copy<ModelPrimitive>(new[] { new ModelPrimitive { Positions = pins.Pin(positions), Indices = pins.Pin(indices) } });
            ModelMaterial material = ModelMaterial.Defaults;
            material.BaseColor = new Vec4(0.75f, 0.5f, 0.25f, 1);
            material.DoubleSided = true;
            Model model = Model.Defaults;
            model.Nodes = pins.Copy<ModelNode>(new[] { node });
            model.Materials = pins.Copy<ModelMaterial>(new[] { material });
            ImpostorOptions options = ImpostorOptions.Defaults;
            options.Views = 4;
            options.Size = 128;
            foreach (int threads in new[] { 1, 3 })
            {
                using ImpostorBaker baker = ImpostorBaker.Create(model, options, threads);
                ImpostorPage page = baker.Bake(0);
                uint hash = EmptyHash;
                foreach (ImageView level in page.Albedo.ToArray().Concat(page.NormalDepth.ToArray()))
                {
                    for (int y = 0; y < level.Height; ++y)
                    {
                        hash = Mix(hash, level.Row(y));
                    }
                }
                ExpectPinned("bake", hash);
            }
        }

        private static void Cut(Destructible terrain, uint seed, int cuts)
        {
            var random = new Lcg(seed);
            for (int i = 0; i < cuts; ++i)
            {
                terrain.Subtract(Shape.Circle(random.Next(1024), random.Next(512), 3 + random.Next(12)));
            }
        }

        private static void ExpectPinned(string scene, uint hash) =>
            Expect.Equal(File.ReadAllLines(HashFile).Single(line => line.Split(' ')[0] == scene), $"{scene} {hash:x8}");

        private static uint Hash(Slice<Page> pages)
        {
            uint hash = EmptyHash;
            foreach (Page page in pages)
            {
                hash = Mix(Mix(hash, page.Vertices.Span), page.Indices16.Span);
            }
            return hash;
        }

        private static uint Mix<T>(uint hash, ReadOnlySpan<T> values) where T : struct
        {
            foreach (byte value in MemoryMarshal.AsBytes(values).ToArray())
            {
                hash = unchecked((hash ^ value) * 16777619);
            }
            return hash;
        }
    }
}
