using System;

namespace Hariko
{
    public enum ImpostorMap
    {
        Albedo,
        NormalDepth,
        Emission,
    }

    /// <summary>
    /// Packs the frames of an impostor side by side, as the shader reads them. Rows are stored top first,
    /// which in a Unity texture puts the atlas's top at V = 0, where the shader expects it.
    /// </summary>
    public sealed class ImpostorSheet
    {
        private const int MostPixelsASide = 16384;
        private readonly Rgba[][][] maps;

        public ImpostorSheet(in ImpostorPlan plan)
        {
            HarikoApi.ImpostorPlanValidate(plan);
            Plan = plan;
            int frameWidth = plan.Grid.Columns * plan.Tile;
            int frameHeight = plan.Grid.Rows * plan.Tile;
            Columns = Math.Min((int)Math.Ceiling(Math.Sqrt(plan.Frames)), MostPixelsASide / frameWidth);
            Rows = (plan.Frames + Columns - 1) / Columns;
            Width = Columns * frameWidth;
            Height = Rows * frameHeight;
            if (Height > MostPixelsASide)
            {
                throw new ArgumentException($"{plan.Frames} frames do not fit in a texture of 16,384 pixels a side.");
            }
            maps = new Rgba[plan.EmissionScale > 0 ? 3 : 2][][];
            for (int map = 0; map < maps.Length; ++map)
            {
                maps[map] = new Rgba[plan.Levels][];
                for (int level = 0; level < plan.Levels; ++level)
                {
                    maps[map][level] = new Rgba[(Width >> level) * (Height >> level)];
                }
            }
        }

        public ImpostorPlan Plan { get; }

        /// <summary>How many frames lie across the sheet.</summary>
        public int Columns { get; }

        public int Rows { get; }

        public int Width { get; }

        public int Height { get; }

        /// <summary>The maps are the first this many of <see cref="ImpostorMap"/>.</summary>
        public int MapCount => maps.Length;

        public static ImpostorSheet Bake(in Model model, in ImpostorOptions options, int threads)
        {
            using ImpostorBaker baker = ImpostorBaker.Create(model, options, threads);
            var sheet = new ImpostorSheet(baker.GetPlan());
            for (int frame = 0; frame < sheet.Plan.Frames; ++frame)
            {
                ImpostorPage page = baker.Bake(frame);
                Slice<ImageView>[] baked = { page.Albedo, page.NormalDepth, page.Emission };
                for (int map = 0; map < sheet.MapCount; ++map)
                {
                    for (int level = 0; level < baked[map].Length; ++level)
                    {
                        sheet.Put((ImpostorMap)map, frame, level, baked[map][level]);
                    }
                }
            }
            return sheet;
        }

        public Rgba[] Pixels(ImpostorMap map, int level) => maps[(int)map][level];

        public void Put(ImpostorMap map, int frame, int level, in ImageView image)
        {
            int width = (Width / Columns) >> level;
            int height = (Height / Rows) >> level;
            if (image.Width != width || image.Height != height)
            {
                throw new ArgumentException($"Level {level} of {map} is {image.Width} x {image.Height}, and should be {width} x {height}.");
            }
            for (int y = 0; y < height; ++y)
            {
                int start = ((frame / Columns * height + y) * Columns + frame % Columns) * width;
                image.Row(y).CopyTo(Pixels(map, level).AsSpan(start));
            }
        }
    }
}
