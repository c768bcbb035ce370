using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hariko.Editing
{
    /// <summary>Reads an object's renderers, as they are posed now, into a model to bake.</summary>
    public sealed class ModelReader
    {
        private readonly ModelBuilder builder;
        private readonly Dictionary<Material, int> materials = new Dictionary<Material, int>();
        private readonly Dictionary<Texture, int> images = new Dictionary<Texture, int>();

        private ModelReader(ModelBuilder builder) => this.builder = builder;

        /// <summary>Takes only the first level of a LODGroup. The model lasts as long as <c>builder</c>.</summary>
        public static Model Read(GameObject root, ModelBuilder builder)
        {
            var coarse = new HashSet<Renderer>();
            foreach (LODGroup group in root.GetComponentsInChildren<LODGroup>())
            {
                LOD[] levels = group.GetLODs();
                for (int level = 1; level < levels.Length; ++level)
                {
                    coarse.UnionWith(levels[level].renderers);
                    coarse.ExceptWith(levels[0].renderers);
                }
            }
            var reader = new ModelReader(builder);
            foreach (Renderer renderer in root.GetComponentsInChildren<Renderer>())
            {
                if (renderer.enabled && !coarse.Contains(renderer))
                {
                    reader.Add(renderer, root.transform.worldToLocalMatrix * renderer.transform.localToWorldMatrix);
                }
            }
            return builder.Build();
        }

        private void Add(Renderer renderer, Matrix4x4 toRoot)
        {
            if (renderer is SkinnedMeshRenderer skinned && skinned.sharedMesh != null)
            {
                var posed = new Mesh();
                skinned.BakeMesh(posed, true);
                Add(posed, renderer.sharedMaterials, toRoot);
                UnityEngine.Object.DestroyImmediate(posed);
            }
            else if (renderer.TryGetComponent(out MeshFilter filter) && filter.sharedMesh != null)
            {
                Add(filter.sharedMesh, renderer.sharedMaterials, toRoot);
            }
        }

        private void Add(Mesh mesh, Material[] used, Matrix4x4 toRoot)
        {
            var primitive = new ModelPrimitive
            {
                Positions = Copy<Vector3, Vec3>(mesh.vertices),
                Normals = Copy<Vector3, Vec3>(mesh.normals),
                Tangents = Copy<Vector4, Vec4>(mesh.tangents),
                Uvs = Copy<Vector2, Vec2>(mesh.uv),
            };
            for (int part = 0; part < Math.Min(mesh.subMeshCount, used.Length); ++part)
            {
                if (used[part] != null && mesh.GetTopology(part) == MeshTopology.Triangles)
                {
                    primitive.Indices = Copy<int, uint>(mesh.GetTriangles(part));
                    primitive.Material = IndexOf(used[part]);
                    builder.Add(primitive, toRoot.ToHariko());
                }
            }
        }

        private Slice<TTo> Copy<TFrom, TTo>(TFrom[] values) where TFrom : struct where TTo : unmanaged =>
            builder.Pins.Copy<TTo>(MemoryMarshal.Cast<TFrom, TTo>(values.AsSpan()));

        /// <summary>Knows the property names of the Standard shader and of URP's Lit.</summary>
        private int IndexOf(Material source)
        {
            if (materials.TryGetValue(source, out int index))
            {
                return index;
            }
            string baseMap = source.HasTexture("_BaseMap") ? "_BaseMap" : "_MainTex";
            string baseColor = source.HasColor("_BaseColor") ? "_BaseColor" : "_Color";
            ModelMaterial material = ModelMaterial.Defaults;
            material.BaseColor = ((Vector4)(source.HasColor(baseColor) ? source.GetColor(baseColor).linear : Color.white)).ToHariko();
            material.BaseColorTexture = TextureOf(source, baseMap, baseMap);
            material.NormalTexture = TextureOf(source, "_BumpMap", baseMap);
            material.NormalScale = source.HasFloat("_BumpScale") ? source.GetFloat("_BumpScale") : 1;
            material.AlphaMode = source.renderQueue > (int)RenderQueue.GeometryLast ? AlphaMode.Blend
                : source.renderQueue >= (int)RenderQueue.AlphaTest ? AlphaMode.Mask : AlphaMode.Opaque;
            material.AlphaCutoff = source.HasFloat("_Cutoff") ? source.GetFloat("_Cutoff") : 0.5f;
            material.DoubleSided = source.HasFloat("_Cull") && source.GetFloat("_Cull") == (int)CullMode.Off;
            if (source.IsKeywordEnabled("_EMISSION") && source.HasColor("_EmissionColor"))
            {
                Color glow = source.GetColor("_EmissionColor");
                material.Emission = new Vec3(glow.r, glow.g, glow.b);
                material.EmissionTexture = TextureOf(source, "_EmissionMap", baseMap);
            }
            return materials[source] = builder.AddMaterial(material);
        }

        private ModelTexture TextureOf(Material source, string property, string tiledAs)
        {
            Texture texture = source.HasTexture(property) && source.HasTexture(tiledAs) ? source.GetTexture(property) : null;
            if (texture == null)
            {
                return ModelMaterial.Defaults.BaseColorTexture;
            }
            if (!images.TryGetValue(texture, out int image))
            {
                Span<Rgba> pixels = TexturePixels.Read(texture);
                if (property == "_BumpMap")
                {
                    UnityConventions.UnpackNormals(pixels);
                }
                image = images[texture] = builder.AddImage(pixels, texture.width, texture.height);
            }
            TextureWrap wrap = texture.wrapMode == TextureWrapMode.Repeat ? TextureWrap.Repeat
                : texture.wrapMode == TextureWrapMode.Clamp ? TextureWrap.Clamp : TextureWrap.Mirror;
            return ModelBuilder.Texture(image, source.GetTextureScale(tiledAs).ToHariko(), source.GetTextureOffset(tiledAs).ToHariko(), wrap);
        }
    }
}
