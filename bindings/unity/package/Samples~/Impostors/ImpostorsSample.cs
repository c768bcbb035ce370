using System;
using System.Runtime.InteropServices;
using UnityEngine;
using Random = UnityEngine.Random;

namespace Hariko.Samples
{
    /// <summary>
    /// Add this to an empty object in a scene with the default camera and light, and press Play. A game would
    /// bake beforehand, with Window > Hariko > Bake Impostor. For a build, keep all Instancing Variants in the
    /// graphics settings.
    /// </summary>
    public sealed class ImpostorsSample : MonoBehaviour
    {
        [Tooltip("Hariko/Impostor/toon. Set it before making a build, which leaves out shaders that nothing refers to.")]
        public Shader shader;
        public int count = 5000;

        private void Start()
        {
            using var tree = new ModelBuilder();
            var leaves = new Color(0.1f, 0.4f, 0.08f);
            AddBall(tree, new Vector3(0, 1, 0), new Vector3(0.4f, 2.4f, 0.4f), new Color(0.2f, 0.1f, 0.04f));
            AddBall(tree, new Vector3(0, 2.8f, 0), Vector3.one * 2.2f, leaves);
            AddBall(tree, new Vector3(0.9f, 2.1f, 0.2f), Vector3.one * 1.4f, leaves);
            AddBall(tree, new Vector3(-0.7f, 2.2f, -0.5f), Vector3.one * 1.5f, leaves);
            ImpostorOptions options = ImpostorOptions.Defaults;
            options.Layout = ViewLayout.Hemi;
            options.Size = 1024;
            ImpostorSheet sheet = ImpostorSheet.Bake(tree.Build(), options, Environment.ProcessorCount);

            var forest = gameObject.AddComponent<ImpostorRenderer>();
            forest.impostor = ImpostorAsset.Create(sheet, shader != null ? shader : Shader.Find("Hariko/Impostor/toon"));
            forest.instances = new Matrix4x4[count];
            for (int i = 0; i < count; ++i)
            {
                Vector2 spot = Random.insideUnitCircle * 120;
                forest.instances[i] = Matrix4x4.TRS(new Vector3(spot.x, 0, spot.y), Quaternion.Euler(0, Random.Range(0, 360), 0), Vector3.one * Random.Range(0.8f, 1.3f));
            }
        }

        private void Update()
        {
            Camera.main.transform.position = Quaternion.Euler(20, 5 * Time.time, 0) * new Vector3(0, 0, -140);
            Camera.main.transform.LookAt(Vector3.zero);
        }

        private static void AddBall(ModelBuilder model, Vector3 position, Vector3 scale, Color linear)
        {
            GameObject ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            Mesh mesh = ball.GetComponent<MeshFilter>().sharedMesh;
            Destroy(ball);
            ModelMaterial material = ModelMaterial.Defaults;
            material.BaseColor = ((Vector4)linear).ToHariko();
            var primitive = new ModelPrimitive
            {
                Positions = model.Pins.Copy<Vec3>(MemoryMarshal.Cast<Vector3, Vec3>(mesh.vertices.AsSpan())),
                Normals = model.Pins.Copy<Vec3>(MemoryMarshal.Cast<Vector3, Vec3>(mesh.normals.AsSpan())),
                Indices = model.Pins.Copy<uint>(MemoryMarshal.Cast<int, uint>(mesh.triangles.AsSpan())),
                Material = model.AddMaterial(material),
            };
            model.Add(primitive, Matrix4x4.TRS(position, Quaternion.identity, scale).ToHariko());
        }
    }
}
