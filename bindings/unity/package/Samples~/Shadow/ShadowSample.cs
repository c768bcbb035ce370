using UnityEngine;

namespace Hariko.Samples
{
    /// <summary>Add this to an empty object in a scene with the default camera and light, and press Play.</summary>
    public sealed class ShadowSample : MonoBehaviour
    {
        [Tooltip("Hariko/texture toon outline. Set it before making a build, which leaves out shaders that nothing refers to.")]
        public Shader shader;

        private PlanarShadow shadow;

        private void Start()
        {
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 5, -7), Quaternion.Euler(33, 0, 0));
            Solid(PrimitiveType.Plane, new Color(0.16f, 0.56f, 0.42f));
            shadow = gameObject.AddComponent<PlanarShadow>();
            shadow.source = FindAnyObjectByType<Light>();
            shadow.fade = 0.2f;
            shadow.casters.Add(Solid(PrimitiveType.Cube, new Color(1, 0.5f, 0.3f)));
            shadow.casters.Add(Solid(PrimitiveType.Sphere, new Color(1, 0.9f, 0.5f)));
            shadow.casters.Add(Solid(PrimitiveType.Capsule, new Color(0.5f, 0.7f, 1)));
        }

        private void Update()
        {
            for (int i = 0; i < shadow.casters.Count; ++i)
            {
                var position = new Vector3(2 * i - 2, 1 + Mathf.Abs(Mathf.Sin(Time.time + i)), 0);
                shadow.casters[i].transform.SetPositionAndRotation(position, Quaternion.Euler(0, 40 * Time.time, 20));
            }
        }

        private Renderer Solid(PrimitiveType type, Color color)
        {
            var solid = GameObject.CreatePrimitive(type).GetComponent<Renderer>();
            SmoothNormals.AddTo(solid.GetComponent<MeshFilter>().mesh);
            solid.sharedMaterial = new Material(shader != null ? shader : Shader.Find("Hariko/texture toon outline"));
            solid.sharedMaterial.SetColor("texture_color", color);
            return solid;
        }
    }
}
