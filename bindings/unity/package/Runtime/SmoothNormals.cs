using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Hariko
{
    public static class SmoothNormals
    {
        /// <summary>
        /// Stores in UV channel 3 the normals that keep an outline, or a displaced surface, whole across a
        /// mesh's hard edges.
        /// </summary>
        public static void AddTo(Mesh mesh)
        {
            var smooth = new Vec3[mesh.vertexCount];
            HarikoApi.SmoothNormals(
                MemoryMarshal.Cast<Vector3, Vec3>(mesh.vertices.AsSpan()), MemoryMarshal.Cast<Vector3, Vec3>(mesh.normals.AsSpan()), smooth);
            // Shaders/Mesh.hlsl knows them by the 2.
            mesh.SetUVs(3, Array.ConvertAll(smooth, normal => new Vector4(normal.X, normal.Y, normal.Z, 2)));
        }
    }
}
