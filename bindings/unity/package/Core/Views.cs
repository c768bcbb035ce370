// The struct fields that are bare addresses in C, behind checks.
using System;

namespace Hariko
{
    public unsafe partial struct Page
    {
        public readonly int IndexCount => Indices.Length;

        public readonly Slice<ushort> Indices16 => IndicesAs<ushort>();

        public readonly Slice<uint> Indices32 => IndicesAs<uint>();

        /// <summary>Of either width.</summary>
        public readonly uint Index(int i) => IndexWidth == IndexWidth.Bits16 ? Indices16[i] : Indices32[i];

        private readonly Slice<T> IndicesAs<T>() where T : unmanaged =>
            IndexCount == 0 || (int)IndexWidth == sizeof(T)
                ? new Slice<T>(Indices.Data, IndexCount)
                : throw new InvalidOperationException($"The page's indices are {IndexWidth}.");
    }

    public unsafe partial struct ImageView
    {
        /// <summary>Unity's textures are stored bottom row first.</summary>
        public static ImageView Of(Slice<Rgba> pixels, int width, int height, bool bottomFirst)
        {
            if (width <= 0 || height <= 0 || (long)width * height != pixels.Length)
            {
                throw new ArgumentException($"{pixels.Length} pixels do not make {width} x {height}.", nameof(pixels));
            }
            Rgba* top = (Rgba*)pixels.Data + (bottomFirst ? pixels.Length - width : 0);
            return new ImageView { Pixels = (IntPtr)top, Width = width, Height = height, Stride = bottomFirst ? -width : width };
        }

        /// <summary>Row 0 is the top one.</summary>
        public readonly ReadOnlySpan<Rgba> Row(int y) =>
            y >= 0 && y < Height
                ? new ReadOnlySpan<Rgba>((Rgba*)Pixels + y * (Stride == 0 ? Width : Stride), Width)
                : throw new ArgumentOutOfRangeException(nameof(y));
    }

    public sealed unsafe partial class Frame
    {
        /// <summary>Draws the frame moved towards another, by <c>options.Morph</c>.</summary>
        public void Draw(FrameOptions options, Frame morphTarget, PagedMesh mesh)
        {
            options.MorphTarget = (IntPtr)AddressOf(morphTarget);
            Draw(options, mesh);
            GC.KeepAlive(morphTarget);
        }
    }

    public unsafe partial struct Mat4
    {
        /// <summary>By column, then row: the order of Unity's <c>Matrix4x4</c> in memory.</summary>
        public float this[int index]
        {
            readonly get => M[Checked(index)];
            set => M[Checked(index)] = value;
        }

        private static int Checked(int index) =>
            index >= 0 && index < 16 ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
