using System;
using System.IO;
using System.Linq;
using System.Text;

namespace Hariko.Tests
{
    /// <summary>Handedness, row order and the other places where Unity's numbers become hariko's.</summary>
    internal static class ConventionTests
    {
        private static readonly Rgba Red = new Rgba(255, 0, 0, 255);
        private static readonly Rgba Blue = new Rgba(0, 0, 255, 255);

        public static void ASpriteInAnAtlasLandsRoundItsPivotWithItsOwnUvs()
        {
            // Bottom row first: a solid block from (4, 2) to (8, 4), in a sprite from (2, 1) to (10, 5).
            Rgba[] pixels = Enumerable.Range(0, 16 * 8).Select(i => i % 16 >= 4 && i % 16 < 8 && i / 16 >= 2 && i / 16 < 4 ? Red : default).ToArray();
            using var pins = new Pins();
            SpritePlacement placement = UnityConventions.Placement(8, new Vec2(2, 1), new Vec2(8, 4), new Vec2(2, 1), 2);
            using Destructible solid = Destructible.FromImage(ImageView.Of(pins.Pin(pixels), 16, 8, true), placement, DestructibleOptions.Defaults);
            var slots = new PageSlots();
            slots.Update(solid);
            Expect.Equal((new Vec3(0, 0, 0), new Vec3(2, 1, 0)), slots.Mirror.Bounds);
            foreach (uint index in slots.Mirror.Indices.Take(6))
            {
                Vertex vertex = slots.Mirror.Vertices[index];
                Expect.Near((4 + 2 * vertex.Position.X) / 16, vertex.Uv.X, 1e-5);
                Expect.Near((2 + 2 * vertex.Position.Y) / 8, vertex.Uv.Y, 1e-5);
            }
        }

        public static void AWorldShapeCutsAScaledAndMovedObject()
        {
            // The world-to-local matrix of an object at x = 10 with a scale of 2.
            Mat4 toLocal = Mat4.Defaults;
            (toLocal[0], toLocal[5], toLocal[12]) = (0.5f, 0.5f, -5);
            Shape bite = Shape.Rectangle(0, 0, 2, 2);
            bite.Transform.Offset = new Point(12, 0);
            bite.Transform = UnityConventions.Then(bite.Transform, UnityConventions.Flattened(toLocal, 0));
            using Destructible solid = Destructible.FromShape(Shape.Rectangle(0, 0, 4, 4));
            Expect.Near(1, solid.Subtract(bite).Area, 1e-5);
            Expect.Equal((true, false), (solid.Contains(0.5, 0.5), solid.Contains(1.5, 0.5)));
        }

        public static void AShadowFallsAwayFromTheLightOnATableOfEitherHandedness()
        {
            foreach (float scale in new[] { 1f, -1f })
            {
                Mat4 transform = Mat4.Defaults;
                (transform[0], transform[13]) = (scale, 1);
                Receiver table = UnityConventions.Table(transform, new Vec2(20, 20));
                Vec3[] hull = { new Vec3(0, 3, 1), new Vec3(1, 3, 2) };
                var layout = ShadowMaskLayout.Fit(table, new Vec4(-1, 1, 0, 0), hull, 0, 256);
                Expect.True(layout.Projection.Casts, "a shadow");
                Expect.Near(2, layout.Reach, 1e-5);
                var overlay = new MeshMirror<RibbonVertex>();
                layout.ShowOverlay(overlay, 0.5f);
                var (low, high) = overlay.Bounds;
                foreach (var (expected, actual) in new[] { (2, low.X), (3, high.X), (1, low.Z), (2, high.Z), (1.5, low.Y) })
                {
                    Expect.Near(expected, actual, 0.03);
                }
                // The overlay reads the mask where the casters were drawn into it.
                foreach (RibbonVertex corner in overlay.Vertices)
                {
                    Mat4 m = layout.Projection.ToMask;
                    float Row(int i) => m[i] * corner.Position.X + m[4 + i] + m[8 + i] * corner.Position.Z + m[12 + i];
                    Expect.Near(corner.Uv.X, Row(0) / Row(3) / 2 + 0.5, 1e-3);
                    Expect.Near(corner.Uv.Y, Row(1) / Row(3) / 2 + 0.5, 1e-3);
                }
            }
        }

        public static void ABakeShowsAUnityQuadAsUnitysCameraDoes()
        {
            // Clockwise from -z, one-sided, and red at the texture's top left alone.
            using var builder = new ModelBuilder();
            ModelMaterial material = ModelMaterial.Defaults;
            int image = builder.AddImage(new[] { Blue, Blue, Red, Blue }, 2, 2);
            material.BaseColorTexture = ModelBuilder.Texture(image, new Vec2(1, 1), default, TextureWrap.Clamp);
            material.BaseColorTexture.Nearest = true;
            var quad = new ModelPrimitive
            {
                Positions = builder.Pins.Pin(new[] { new Vec3(2, -1, 0), new Vec3(2, 1, 0), new Vec3(4, 1, 0), new Vec3(4, -1, 0) }),
                Uvs = builder.Pins.Pin(new[] { new Vec2(0, 0), new Vec2(0, 1), new Vec2(1, 1), new Vec2(1, 0) }),
                Indices = builder.Pins.Pin(new uint[] { 0, 1, 2, 0, 2, 3 }),
                Material = builder.AddMaterial(material),
            };
            builder.Add(quad, Mat4.Defaults);
            ImpostorOptions options = ImpostorOptions.Defaults;
            (options.Layout, options.Views, options.Rows, options.Size) = (ViewLayout.Latlong, 4, 3, 128);
            ImpostorSheet sheet = ImpostorSheet.Bake(builder.Build(), options, 2);
            Expect.Near(3, UnityConventions.Mirrored(sheet.Plan.Center).X, 0.05);

            Rgba Seen(Vec3 toEye, int x, int y)
            {
                var choice = new ViewChoice[1];
                HarikoApi.NearestViews(sheet.Plan.Grid, new[] { UnityConventions.Mirrored(toEye) }, new Vec3(0, 1, 0), choice);
                return sheet.Pixels(ImpostorMap.Albedo, 0)[(choice[0].View / 4 * 32 + y) * sheet.Width + choice[0].View % 4 * 32 + x];
            }
            var front = new Vec3(0, 0, -1);
            Expect.Equal((Red, Blue, Blue), (Seen(front, 10, 10), Seen(front, 22, 10), Seen(front, 10, 22)));
            Expect.Equal(0, Seen(new Vec3(0, 0, 1), 10, 10).A);
        }

        public static void BothOfUnitysNormalEncodingsUnpack()
        {
            Rgba[] pixels = { new Rgba(255, 128, 128, 204), new Rgba(204, 128, 0, 255) };
            UnityConventions.UnpackNormals(pixels);
            // x = 0.6, so z = 0.8.
            Expect.True(pixels.All(pixel => pixel.R == 204 && Math.Abs(pixel.B - 229.5) < 1), "(0.6, 0, 0.8)");
        }

        public static void TheProgramsImpostorFolderIsReadAndADamagedOneIsRefused()
        {
            using var scratch = new Scratch();
            File.WriteAllText(scratch["wedge.obj"], "v 0 0 0\nv 2 0 0\nv 0 4 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
            scratch.Run("hariko", "impostor wedge.obj --layout hemi --views 4 --size 64 -o baked");
            string json = File.ReadAllText(scratch["baked/impostor.json"]);
            using var pins = new Pins();
            ImpostorSheet Read(string text) => ImpostorFile.Read(new MemoryStream(Encoding.UTF8.GetBytes(text)), name =>
            {
                // A PNG's width is at bytes 16 to 19. Its top row stands in as red.
                int side = File.ReadAllBytes(scratch["baked/" + name])[19];
                return ImageView.Of(pins.Pin(Enumerable.Range(0, side * side).Select(i => i / side == side - 1 ? Red : Blue).ToArray()), side, side, true);
            });
            ImpostorSheet sheet = Read(json);
            Expect.Equal((new ViewGrid(ViewLayout.Hemi, 4, 4), 16, 2, 64), (sheet.Plan.Grid, sheet.Plan.Tile, sheet.Plan.Levels, sheet.Width));
            Expect.Equal(new Vec3(2, 4, 6), sheet.Plan.High);
            Expect.Equal((Red, Blue), (sheet.Pixels(ImpostorMap.NormalDepth, 1)[31], sheet.Pixels(ImpostorMap.NormalDepth, 1)[32]));

            string Changed(string from, string to) => json.Replace(from, to, StringComparison.Ordinal);
            Expect.Throws<InvalidDataException>("version", () => Read(Changed("\"version\": 1", "\"version\": 2")));
            Expect.Throws<InvalidDataException>("impostor.json", () => Read(json.Substring(0, 100)));
            Expect.Throws<InvalidDataException>("own folder", () => Read(Changed("albedo.png", "../albedo.png")));
            Expect.Throws<ArgumentException>("should be 128", () => Read(Changed("\"tile\": 16", "\"tile\": 32")));
            Expect.Throws<HarikoException>("tile", () => Read(Changed("\"tile\": 16", "\"tile\": 99999")));
        }

        public static void FramesFillASheetAlongItsRows()
        {
            ImpostorPlan plan = ImpostorPlan.Defaults;
            (plan.Grid, plan.Tile, plan.Frames) = (new ViewGrid(ViewLayout.Hemi, 2, 2), 8, 5);
            var sheet = new ImpostorSheet(plan);
            using var pins = new Pins();
            sheet.Put(ImpostorMap.Albedo, 4, 0, ImageView.Of(pins.Pin(Enumerable.Repeat(Red, 256).ToArray()), 16, 16, false));
            Expect.Equal((48, 32), (sheet.Width, sheet.Height));
            Rgba[] pixels = sheet.Pixels(ImpostorMap.Albedo, 0);
            Expect.Equal((16 * 48 + 16, 31 * 48 + 31), (Array.IndexOf(pixels, Red), Array.LastIndexOf(pixels, Red)));
            (plan.Tile, plan.Frames) = (1024, 100);
            Expect.Throws<ArgumentException>("do not fit", () => _ = new ImpostorSheet(plan));
        }
    }
}
