using UnityEngine;
using UnityEngine.Rendering;

namespace Hariko
{
    /// <summary>A component that gives its MeshRenderer a generated mesh, in the object's own space.</summary>
    [ExecuteAlways, DisallowMultipleComponent, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    [DefaultExecutionOrder(900)] // After the LateUpdate of whatever cuts it, or moves its target or camera.
    public abstract class MeshComponent : MonoBehaviour
    {
        private static Material flat;
        private bool stale;

        protected DynamicMesh Output { get; private set; }

        protected MeshRenderer Renderer { get; private set; }

        /// <summary>Call this after changing a field from a script. It takes effect at the end of the frame.</summary>
        public void Refresh() => stale = true;

        /// <summary>Brings the mesh up to date now, and not at the end of the frame.</summary>
        public void Flush()
        {
            if (Output != null)
            {
                Settle();
                Advance();
            }
        }

        /// <summary>Shaders under Resources are in every build, whatever refers to them.</summary>
        internal static Material NewMaterial(string shader) =>
            new Material(Resources.Load<Shader>("Hariko/" + shader)) { hideFlags = HideFlags.HideAndDontSave };

        /// <summary>The material for a renderer that has none.</summary>
        protected static Material Flat => flat != null ? flat : flat = NewMaterial("Flat");

        /// <summary>Reads the serialized fields, once after they change.</summary>
        protected abstract void Rebuild();

        /// <summary>Runs once a frame, after <see cref="Rebuild"/>.</summary>
        protected virtual void Advance()
        {
        }

        /// <summary>Does any rebuild that is waiting now.</summary>
        protected void Settle()
        {
            if (stale && Output != null)
            {
                // Cleared first, so that bad settings are reported once and not every frame.
                stale = false;
                Rebuild();
            }
        }

        protected virtual void OnEnable()
        {
            Output = new DynamicMesh(name);
            GetComponent<MeshFilter>().sharedMesh = Output.Mesh;
            Renderer = GetComponent<MeshRenderer>();
            if (Renderer.sharedMaterial == null)
            {
                Renderer.sharedMaterial = Flat;
                Renderer.shadowCastingMode = ShadowCastingMode.Off;
            }
            stale = true;
        }

        protected virtual void OnDisable()
        {
            Output.Dispose();
            Output = null;
        }

        protected virtual void OnValidate() => stale = true;

        protected void OnDidApplyAnimationProperties() => stale = true;

        protected void LateUpdate() => Flush();
    }
}
