using System.Collections.Generic;
using UnityEngine;

namespace Hariko
{
    /// <summary>
    /// A baked impostor. Draw it with <see cref="ImpostorRenderer"/>, or give its card and material to a
    /// MeshRenderer, such as a LODGroup's last.
    /// </summary>
    [PreferBinarySerialization]
    public sealed class ImpostorAsset : ScriptableObject
    {
        private static readonly string[] MapNames = { "hk_albedo", "hk_normal_depth", "hk_emission" };

        public ImpostorPlan plan;
        public Mesh card;
        public Material material;
        public Texture2D[] maps;

        /// <summary>The objects that must be saved with it.</summary>
        public IEnumerable<Object> Parts => new List<Object>(maps) { card, material };

        /// <param name="shader">One of Hariko/Impostor.</param>
        public static ImpostorAsset Create(ImpostorSheet sheet, Shader shader)
        {
            ImpostorPlan plan = sheet.Plan;
            var asset = CreateInstance<ImpostorAsset>();
            asset.plan = plan;
            asset.card = MakeCard(plan);
            asset.maps = new Texture2D[sheet.MapCount];
            asset.material = new Material(shader) { name = "Material", enableInstancing = true };
            asset.material.SetVector("hk_sphere", new Vector4(plan.Center.X, plan.Center.Y, plan.Center.Z, plan.Extent));
            asset.material.SetVector("hk_grid", new Vector4((int)plan.Grid.Layout, plan.Grid.Columns, plan.Grid.Rows, plan.Tile));
            asset.material.SetVector("hk_sheet", new Vector4(sheet.Columns, sheet.Rows, plan.Levels, plan.EmissionScale));
            asset.material.SetVector("hk_clip", new Vector4(plan.Frames, plan.FrameSeconds, plan.Loops ? 1 : 0, 0));
            for (int map = 0; map < sheet.MapCount; ++map)
            {
                asset.maps[map] = MakeTexture(sheet, (ImpostorMap)map);
                asset.material.SetTexture(MapNames[map], asset.maps[map]);
            }
            return asset;
        }

        /// <summary>How far from a perspective camera an instance must be for a texel to cover at most a pixel.</summary>
        public float SwitchDistance(Camera camera, float scale = 1) =>
            HarikoApi.ImpostorSwitchDistance(plan, camera.fieldOfView * Mathf.Deg2Rad, camera.pixelHeight, scale);

        private static Texture2D MakeTexture(ImpostorSheet sheet, ImpostorMap map)
        {
            var texture = new Texture2D(sheet.Width, sheet.Height, TextureFormat.RGBA32, sheet.Plan.Levels, map == ImpostorMap.NormalDepth)
            {
                name = map.ToString(),
                wrapMode = TextureWrapMode.Clamp,
                filterMode = FilterMode.Trilinear,
            };
            for (int level = 0; level < sheet.Plan.Levels; ++level)
            {
                texture.SetPixelData(sheet.Pixels(map, level), level);
            }
            // The bake's own levels keep tiles apart and foliage thick, so Unity must not make others.
            texture.Apply(updateMipmaps: false);
            return texture;
        }

        private static Mesh MakeCard(in ImpostorPlan plan)
        {
            var corners = new Vec2[8];
            HarikoApi.ImpostorCardCorners(plan.Card, corners);
            Vector2[] uvs = System.Array.ConvertAll(corners, corner => corner.ToUnity());
            Vector3 centre = UnityConventions.Mirrored(plan.Center).ToUnity();
            float extent = plan.Extent;
            // The shader places the corners from the UVs. The positions are for picking and previews.
            return new Mesh
            {
                name = "Card",
                vertices = System.Array.ConvertAll(uvs, uv => centre + (Vector3)uv * extent),
                uv = uvs,
                triangles = new[] { 0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 7 },
                bounds = new Bounds(centre, 2 * extent * Vector3.one),
            };
        }
    }
}
