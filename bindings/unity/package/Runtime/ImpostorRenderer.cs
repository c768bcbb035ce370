using System;
using UnityEngine;
using UnityEngine.Rendering;

namespace Hariko
{
    /// <summary>Draws many copies of an impostor with instancing, and no GameObject for each.</summary>
    [ExecuteAlways, AddComponentMenu("Hariko/Impostor Renderer")]
    public sealed class ImpostorRenderer : MonoBehaviour
    {
        /// <summary>What one instanced draw holds, with two matrices an instance.</summary>
        private const int BatchSize = 511;

        public ImpostorAsset impostor;
        [Tooltip("With none, the impostor's own.")] public Material material;
        public ShadowCastingMode castShadows = ShadowCastingMode.On;
        [Tooltip("To the world. With none, one is drawn at this object. Each run of 511 is culled together.")]
        public Matrix4x4[] instances = Array.Empty<Matrix4x4>();

        private void LateUpdate()
        {
            if (impostor == null)
            {
                return;
            }
            var settings = new RenderParams(material != null ? material : impostor.material)
            {
                layer = gameObject.layer,
                shadowCastingMode = castShadows,
                lightProbeUsage = LightProbeUsage.BlendProbes,
            };
            if (instances.Length == 0)
            {
                Graphics.RenderMesh(settings, impostor.card, 0, transform.localToWorldMatrix);
            }
            for (int first = 0; first < instances.Length; first += BatchSize)
            {
                Graphics.RenderMeshInstanced(settings, impostor.card, 0, instances, Math.Min(BatchSize, instances.Length - first), first);
            }
        }
    }
}
