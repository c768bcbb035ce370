using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Hariko
{
    /// <summary>
    /// What one engine mesh should hold, and which parts it has yet to be sent. A vertex starts with its
    /// position, which has two floats for <see cref="Vertex"/> and three for any other type.
    /// </summary>
    public sealed class MeshMirror<TVertex> where TVertex : unmanaged
    {
        private readonly List<(int Start, int Count)> dirtyVertices = new List<(int, int)>();
        private readonly List<(int Start, int Count)> dirtyIndices = new List<(int, int)>();
        private TVertex[] vertices = Array.Empty<TVertex>();
        private uint[] indices = Array.Empty<uint>();
        private Vec3 low;
        private Vec3 high;
        private bool bounded;

        public int Dimensions { get; } = typeof(TVertex) == typeof(Vertex) ? 2 : 3;

        /// <summary>The engine's buffers are as long as these arrays, which have room to spare.</summary>
        public TVertex[] Vertices => vertices;

        public uint[] Indices => indices;

        /// <summary>How many indices to draw.</summary>
        public int IndexCount { get; private set; }

        /// <summary>The arrays have grown: resize the engine's buffers, and send them whole.</summary>
        public bool Resized { get; private set; } = true;

        public IReadOnlyList<(int Start, int Count)> DirtyVertices => dirtyVertices;

        public IReadOnlyList<(int Start, int Count)> DirtyIndices => dirtyIndices;

        /// <summary>A box round every vertex written since the last <see cref="Clear"/>.</summary>
        public (Vec3 Low, Vec3 High) Bounds => bounded ? (low, high) : default;

        public void MarkSent()
        {
            Resized = false;
            dirtyVertices.Clear();
            dirtyIndices.Clear();
        }

        public void Clear()
        {
            IndexCount = 0;
            bounded = false;
            dirtyVertices.Clear();
            dirtyIndices.Clear();
        }

        public void Replace(ReadOnlySpan<TVertex> newVertices, ReadOnlySpan<uint> newIndices)
        {
            Clear();
            WriteVertices(0, newVertices);
            newIndices.CopyTo(OpenIndices(0, newIndices.Length));
        }

        public void Replace(ReadOnlySpan<TVertex> newVertices, Slice<ushort> newIndices)
        {
            Clear();
            WriteVertices(0, newVertices);
            Span<uint> target = OpenIndices(0, newIndices.Length);
            for (int i = 0; i < target.Length; ++i)
            {
                target[i] = newIndices[i];
            }
        }

        internal void WriteVertices(int start, ReadOnlySpan<TVertex> source)
        {
            Span<TVertex> target = Open(ref vertices, dirtyVertices, start, source.Length);
            source.CopyTo(target);
            Span<float> numbers = MemoryMarshal.Cast<TVertex, float>(target);
            int stride = source.IsEmpty ? 1 : numbers.Length / source.Length;
            for (int i = 0; i < numbers.Length; i += stride)
            {
                Include(numbers[i], numbers[i + 1], Dimensions == 2 ? 0 : numbers[i + 2]);
            }
        }

        internal Span<uint> OpenIndices(int start, int count)
        {
            IndexCount = Math.Max(IndexCount, start + count);
            return Open(ref indices, dirtyIndices, start, count);
        }

        internal void DrawOnly(int indexCount) => IndexCount = indexCount;

        private Span<T> Open<T>(ref T[] array, List<(int, int)> dirty, int start, int count)
        {
            if (start + count > array.Length)
            {
                Array.Resize(ref array, Math.Max(start + count, 2 * array.Length));
                Resized = true;
            }
            if (count > 0)
            {
                dirty.Add((start, count));
            }
            return array.AsSpan(start, count);
        }

        private void Include(float x, float y, float z)
        {
            if (!bounded)
            {
                low = high = new Vec3(x, y, z);
                bounded = true;
            }
            low = new Vec3(x < low.X ? x : low.X, y < low.Y ? y : low.Y, z < low.Z ? z : low.Z);
            high = new Vec3(x > high.X ? x : high.X, y > high.Y ? y : high.Y, z > high.Z ? z : high.Z);
        }
    }

    /// <summary>For meshes and pens in <see cref="UnityConventions.FlatFormat"/>, which have one page at most.</summary>
    public static class FlatMirror
    {
        public static void Show(this MeshMirror<Vertex> mirror, PagedMesh mesh)
        {
            Slice<Page> pages = mesh.Pages();
            Page page = pages.Length == 0 ? default : pages[0];
            mirror.Replace(page.Vertices.Span, page.Indices32);
            GC.KeepAlive(mesh);
        }

        /// <summary>Copies only what the pen has changed since it was last shown.</summary>
        public static void Show(this MeshMirror<Vertex> mirror, Pen pen)
        {
            PenView view = pen.TakeView();
            Page page = view.Pages.Length == 0 ? default : view.Pages[0];
            foreach (ref readonly MeshChange change in view.Changes)
            {
                var (first, count) = Extent(change.Vertices);
                mirror.WriteVertices(first, page.Vertices.Span.Slice(first, count));
                (first, count) = Extent(change.Indices);
                page.Indices32.Span.Slice(first, count).CopyTo(mirror.OpenIndices(first, count));
            }
            mirror.DrawOnly(page.IndexCount);
            GC.KeepAlive(pen);
        }

        private static (int, int) Extent(DirtyRange range) =>
            range.Begin < range.End ? ((int)range.Begin, (int)(range.End - range.Begin)) : (0, 0);
    }
}
