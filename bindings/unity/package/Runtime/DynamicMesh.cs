using System;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Hariko
{
    /// <summary>A Unity mesh that follows a <see cref="MeshMirror{TVertex}"/>, and is never saved.</summary>
    public sealed class DynamicMesh : IDisposable
    {
        private const MeshUpdateFlags Trusted = MeshUpdateFlags.DontValidateIndices | MeshUpdateFlags.DontRecalculateBounds;
        private object shown;

        public DynamicMesh(string name)
        {
            Mesh = new Mesh { name = name, hideFlags = HideFlags.HideAndDontSave };
            Mesh.MarkDynamic();
        }

        public Mesh Mesh { get; }

        /// <summary>Sends what has changed. <c>TVertex</c> is <see cref="Vertex"/> or <see cref="RibbonVertex"/>.</summary>
        public void Upload<TVertex>(MeshMirror<TVertex> mirror) where TVertex : unmanaged
        {
            if (mirror.Resized || !ReferenceEquals(mirror, shown))
            {
                Mesh.Clear();
                Mesh.SetVertexBufferParams(
                    mirror.Vertices.Length,
                    new VertexAttributeDescriptor(VertexAttribute.Position, VertexAttributeFormat.Float32, mirror.Dimensions),
                    new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4),
                    new VertexAttributeDescriptor(VertexAttribute.TexCoord0, VertexAttributeFormat.Float32, 2));
                Mesh.SetIndexBufferParams(mirror.Indices.Length, IndexFormat.UInt32);
                Mesh.SetVertexBufferData(mirror.Vertices, 0, 0, mirror.Vertices.Length, 0, Trusted);
                Mesh.SetIndexBufferData(mirror.Indices, 0, 0, mirror.Indices.Length, Trusted);
                Mesh.subMeshCount = 1;
            }
            else
            {
                for (int i = 0; i < mirror.DirtyVertices.Count; ++i)
                {
                    var (start, count) = mirror.DirtyVertices[i];
                    Mesh.SetVertexBufferData(mirror.Vertices, start, start, count, 0, Trusted);
                }
                for (int i = 0; i < mirror.DirtyIndices.Count; ++i)
                {
                    var (start, count) = mirror.DirtyIndices[i];
                    Mesh.SetIndexBufferData(mirror.Indices, start, start, count, Trusted);
                }
            }
            Bounds bounds = default;
            bounds.SetMinMax(mirror.Bounds.Low.ToUnity(), mirror.Bounds.High.ToUnity());
            Mesh.SetSubMesh(0, new SubMeshDescriptor(0, mirror.IndexCount) { bounds = bounds, vertexCount = mirror.Vertices.Length }, Trusted);
            Mesh.bounds = bounds;
            mirror.MarkSent();
            shown = mirror;
        }

        public void Dispose() => Discard(Mesh);

        /// <summary>Destroys an object in play mode or out of it.</summary>
        internal static void Discard(Object made)
        {
            if (Application.isPlaying)
            {
                Object.Destroy(made);
            }
            else
            {
                Object.DestroyImmediate(made);
            }
        }
    }
}
