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
        /// <param name="readable">Keeps a copy of the maps in main memory, as saving the asset needs.</param>
        public static ImpostorAsset Create(ImpostorSheet sheet, Shader shader, bool readable = false)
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
                asset.maps[map] = MakeTexture(sheet, (ImpostorMap)map, readable);
                asset.material.SetTexture(MapNames[map], asset.maps[map]);
            }
            return asset;
        }

        /// <summary>How far from a perspective camera an instance must be for a texel to cover at most a pixel.</summary>
        public float SwitchDistance(Camera camera, float scale = 1) =>
            HarikoApi.ImpostorSwitchDistance(plan, camera.fieldOfView * Mathf.Deg2Rad, camera.pixelHeight, scale);

        /// <summary>
        /// Gives the baked object a LODGroup that cross-fades its renderers to this impostor with a dither, from
        /// where a texel covers a pixel to a fifth further on.
        /// </summary>
        /// <exception cref="System.ArgumentException">It has a LODGroup already.</exception>
        public LODGroup AddLodGroup(GameObject root, int screenHeight = 1080)
        {
            const float fadeEnd = 1.2f;
            if (root.TryGetComponent(out LODGroup _))
            {
                throw new System.ArgumentException($"{root.name} has a LODGroup already", nameof(root));
            }
            Renderer[] meshes = root.GetComponentsInChildren<Renderer>();
            var far = new GameObject("Impostor") { layer = root.layer };
            far.transform.SetParent(root.transform, false);
            far.AddComponent<MeshFilter>().sharedMesh = card;
            var cardRenderer = far.AddComponent<MeshRenderer>();
            cardRenderer.sharedMaterial = material;

            // As shares of the screen's height, which a level's range runs down from 1.
            float start = Mathf.Min((float)plan.Tile / screenHeight, 1);
            float end = start / fadeEnd;
            var group = root.AddComponent<LODGroup>();
            group.fadeMode = LODFadeMode.CrossFade;
            group.SetLODs(new[]
            {
                new LOD(end, meshes) { fadeTransitionWidth = (start - end) / (1 - end) },
                new LOD(0, new Renderer[] { cardRenderer }),
            });
            group.localReferencePoint = card.bounds.center;
            group.size = 2 * plan.Extent;
            return group;
        }

        private static Texture2D MakeTexture(ImpostorSheet sheet, ImpostorMap map, bool readable)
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
            texture.Apply(updateMipmaps: false, makeNoLongerReadable: !readable);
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
