using System;
using System.Collections.Generic;
using System.Linq;

namespace Hariko.Tests
{
    /// <summary>Stands for an engine's buffers: it gets only what a mirror says has changed, as DynamicMesh does.</summary>
    internal sealed class EngineMesh
    {
        private Vertex[] vertices;
        private uint[] indices;
        private int indexCount;

        public long VerticesSent { get; private set; }

        public int IndexCapacity => indices.Length;

        /// <summary>Those that are not collapsed to a point.</summary>
        public IEnumerable<(Vec2 A, Vec2 B, Vec2 C)> Triangles => Enumerable.Range(0, indexCount / 3)
            .Where(i => indices[3 * i] != indices[3 * i + 1])
            .Select(i => (vertices[indices[3 * i]].Position, vertices[indices[3 * i + 1]].Position, vertices[indices[3 * i + 2]].Position));

        /// <summary>Clockwise triangles count as positive.</summary>
        public double FrontArea => Triangles.Sum(t => (((double)t.C.X - t.A.X) * (t.B.Y - t.A.Y) - ((double)t.B.X - t.A.X) * (t.C.Y - t.A.Y)) / 2);

        public void Upload(MeshMirror<Vertex> mirror)
        {
            if (mirror.Resized)
            {
                vertices = (Vertex[])mirror.Vertices.Clone();
                indices = (uint[])mirror.Indices.Clone();
                VerticesSent += vertices.Length;
            }
            else
            {
                foreach (var (start, count) in mirror.DirtyVertices)
                {
                    Array.Copy(mirror.Vertices, start, vertices, start, count);
                    VerticesSent += count;
                }
                foreach (var (start, count) in mirror.DirtyIndices)
                {
                    Array.Copy(mirror.Indices, start, indices, start, count);
                }
            }
            indexCount = mirror.IndexCount;
            mirror.MarkSent();
        }
    }
}
