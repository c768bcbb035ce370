using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hariko
{
    /// <summary>
    /// The shadows of some renderers on a flat rectangle: this object's x and z. They are drawn into a mask
    /// and laid over whatever is there, so the table needs no special material, in any pipeline.
    /// </summary>
    [ExecuteAlways, AddComponentMenu("Hariko/Planar Shadow"), DefaultExecutionOrder(1000)]
    public sealed class PlanarShadow : MonoBehaviour
    {
        private static readonly int ToMask = Shader.PropertyToID("hk_to_mask");
        private static readonly int TablePlane = Shader.PropertyToID("hk_table_plane");
        private static readonly int Caster = Shader.PropertyToID("hk_caster");
        private static readonly int CasterAlpha = Shader.PropertyToID("hk_caster_alpha");
        private static readonly int Filter = Shader.PropertyToID("hk_filter");
        private static readonly int MainTexture = Shader.PropertyToID("_MainTex");
        private static readonly int BaseMap = Shader.PropertyToID("_BaseMap");

        public Vector2 size = new Vector2(10, 10);
        [Tooltip("A directional light, or any other as a point.")] public Light source;
        [Tooltip("Mesh and skinned renderers.")] public List<Renderer> casters = new List<Renderer>();
        [Tooltip("Alpha is the strength.")] public Color color = new Color(0, 0, 0, 0.65f);
        [Tooltip("Darkness is 1 - height * fade."), Min(0)] public float fade;
        [Tooltip("The edge's radius for each unit of the caster's height."), Range(0, 1)] public float softness = 0.05f;
        [Range(16, 4096)] public int resolution = 1024;
        [Tooltip("How far above the table the shadow is drawn.")] public float lift = 0.002f;

        private readonly MeshMirror<RibbonVertex> mirror = new MeshMirror<RibbonVertex>();
        private readonly List<Material> materials = new List<Material>();
        private Vec3[] hull = new Vec3[64];
        private DynamicMesh quad;
        private CommandBuffer commands;
        private RenderTexture mask;
        private Material maskMaterial;
        private Material overlayMaterial;

        private void OnEnable()
        {
            quad = new DynamicMesh(name);
            commands = new CommandBuffer { name = "Hariko planar shadow" };
            maskMaterial = MeshComponent.NewMaterial("ShadowMask");
            overlayMaterial = MeshComponent.NewMaterial("ShadowOverlay");
        }

        private void OnDisable()
        {
            quad.Dispose();
            commands.Release();
            DynamicMesh.Discard(mask);
            DynamicMesh.Discard(maskMaterial);
            DynamicMesh.Discard(overlayMaterial);
            mask = null;
            Shader.SetGlobalVector(TablePlane, Vector4.zero);
        }

        private void LateUpdate()
        {
            int corners = GatherHull();
            if (source == null || !source.isActiveAndEnabled || corners == 0 || size.x == 0 || size.y == 0)
            {
                return;
            }
            Vector4 lamp = source.transform.localToWorldMatrix * (source.type == LightType.Directional ? new Vector4(0, 0, -1, 0) : new Vector4(0, 0, 0, 1));
            Receiver table = UnityConventions.Table(transform.localToWorldMatrix.ToHariko(), size.ToHariko());
            var layout = ShadowMaskLayout.Fit(table, lamp.ToHariko(), hull.AsSpan(0, corners), softness, resolution);
            Shader.SetGlobalVector(TablePlane, layout.Plane.ToUnity());
            if (!layout.Projection.Casts)
            {
                return;
            }
            DrawMask(layout);
            layout.ShowOverlay(mirror, lift);
            quad.Upload(mirror);
            overlayMaterial.SetTexture(MainTexture, mask);
            overlayMaterial.SetVector(Filter, new Vector4(layout.Texel.X, layout.Texel.Y, layout.WidestTexels, 0));
            overlayMaterial.color = color;
            Graphics.RenderMesh(new RenderParams(overlayMaterial) { layer = gameObject.layer }, quad.Mesh, 0, Matrix4x4.identity);
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.matrix = transform.localToWorldMatrix;
            Gizmos.DrawWireCube(Vector3.zero, new Vector3(size.x, 0, size.y));
        }

        private static bool Shows(Renderer caster) => caster != null && caster.enabled && caster.gameObject.activeInHierarchy;

        private int GatherHull()
        {
            if (hull.Length < 8 * casters.Count)
            {
                hull = new Vec3[16 * casters.Count];
            }
            int count = 0;
            foreach (Renderer caster in casters)
            {
                if (Shows(caster))
                {
                    Vector3 low = caster.bounds.min;
                    Vector3 high = caster.bounds.max;
                    for (int i = 0; i < 8; ++i)
                    {
                        hull[count++] = new Vec3((i & 1) == 0 ? low.x : high.x, (i & 2) == 0 ? low.y : high.y, (i & 4) == 0 ? low.z : high.z);
                    }
                }
            }
            return count;
        }

        private void DrawMask(in ShadowMaskLayout layout)
        {
            if (mask == null || mask.width != resolution)
            {
                DynamicMesh.Discard(mask);
                mask = new RenderTexture(resolution, resolution, 0, RenderTextureFormat.ARGB32, RenderTextureReadWrite.Linear)
                {
                    hideFlags = HideFlags.HideAndDontSave,
                    useMipMap = true,
                    autoGenerateMips = false,
                    filterMode = FilterMode.Trilinear,
                    wrapMode = TextureWrapMode.Clamp,
                };
                mask.Create();
            }
            maskMaterial.SetMatrix(ToMask, layout.Projection.ToMask.ToUnity());
            maskMaterial.SetVector(Caster, new Vector4(fade, layout.Projection.Ceiling, layout.Reach, layout.Tolerance));
            commands.Clear();
            commands.SetRenderTarget(mask);
            commands.ClearRenderTarget(false, true, Color.clear);
            foreach (Renderer caster in casters)
            {
                if (Shows(caster))
                {
                    caster.GetSharedMaterials(materials);
                    for (int i = 0; i < materials.Count; ++i)
                    {
                        commands.SetGlobalTexture(CasterAlpha, AlphaOf(materials[i]));
                        commands.DrawRenderer(caster, maskMaterial, i, 0);
                    }
                }
            }
            if (softness > 0)
            {
                commands.GenerateMips(mask);
            }
            // The mask would otherwise stay the target, even as it is destroyed.
            RenderTexture earlier = RenderTexture.active;
            Graphics.ExecuteCommandBuffer(commands);
            RenderTexture.active = earlier;
        }

        /// <summary>Leaves and other cut-outs cast by their texture's alpha.</summary>
        private static Texture AlphaOf(Material material)
        {
            bool cutOut = material != null && material.renderQueue >= (int)RenderQueue.AlphaTest;
            Texture texture = cutOut && (material.HasTexture(MainTexture) || material.HasTexture(BaseMap)) ? material.mainTexture : null;
            return texture != null ? texture : Texture2D.whiteTexture;
        }
    }
}
