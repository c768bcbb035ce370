using System;
using System.Collections.Generic;
using Hariko.Editing;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hariko.Tests
{
    /// <summary>What only the editor can show: that Unity takes the plug-in, the meshes and the shaders.</summary>
    public sealed class ComponentTests
    {
        private readonly List<Object> made = new List<Object>();

        [TearDown]
        public void DestroyWhatWasMade()
        {
            made.ForEach(Object.DestroyImmediate);
            made.Clear();
        }

        [Test]
        public void AStrokeCoversItsLengthTimesItsWidthAndFacesTheCamera()
        {
            var stroke = Keep(new GameObject()).AddComponent<StrokeRenderer>();
            stroke.points = new[] { Vector2.zero, new Vector2(4, 0) };
            stroke.style = new StrokeSettings { width = 0.5f, fringe = 0, cap = Cap.Butt };
            stroke.Flush();
            Assert.AreEqual(2, FrontArea(stroke.GetComponent<MeshFilter>().sharedMesh), 1e-4);
        }

        [Test]
        public void ACutReachesTheMeshAndTheCollider()
        {
            var texture = Keep(new Texture2D(16, 16, TextureFormat.RGBA32, false));
            texture.SetPixels(Array.ConvertAll(new int[256], _ => Color.white));
            var square = Keep(new GameObject("Square", typeof(PolygonCollider2D))).AddComponent<DestructibleSprite>();
            square.sprite = Keep(Sprite.Create(texture, new Rect(0, 0, 16, 16), new Vector2(0.5f, 0.5f), 4, 0, SpriteMeshType.FullRect));
            square.transform.position = new Vector3(10, 0, 0);
            Assert.AreEqual(4, square.Subtract(Shape.Rectangle(9, -1, 11, 1)), 1e-4);
            square.Flush();
            Assert.AreEqual(12, FrontArea(square.GetComponent<MeshFilter>().sharedMesh), 1e-3);
            Assert.AreEqual(2, square.GetComponent<PolygonCollider2D>().pathCount);

            Object.DestroyImmediate(square.GetComponent<PolygonCollider2D>());
            var later = square.gameObject.AddComponent<PolygonCollider2D>();
            square.Flush();
            Assert.AreEqual(2, later.pathCount);

            square.sprite = null;
            square.Refresh();
            square.Flush();
            Assert.AreEqual(0, later.pathCount);
        }

        [Test]
        public void UndoRestoresAFramesShape()
        {
            var frame = Keep(new GameObject("Frame", typeof(RectTransform))).AddComponent<FrameGraphic>();
            Undo.IncrementCurrentGroup();
            Undo.RecordObject(frame, "Edit frame points");
            frame.KeepAsCustom();
            Undo.FlushUndoRecordObjects();
            Assert.AreEqual(FrameKind.Custom, frame.kind);
            Undo.PerformUndo();
            Assert.AreEqual(FrameKind.Box, frame.kind);
        }

        [Test]
        public void AnImpostorStandsWhereItsModelDid()
        {
            GameObject root = Keep(new GameObject());
            GameObject cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            cube.transform.SetParent(root.transform);
            cube.transform.localPosition = new Vector3(3, 0, 0);
            ImpostorOptions options = ImpostorOptions.Defaults;
            options.Views = 4;
            options.Size = 128;
            ImpostorAsset asset = Keep(ImpostorBakeWindow.Bake(root, options));
            made.AddRange(asset.Parts);
            Assert.AreEqual(3, asset.card.bounds.center.x, 0.05);
        }

        [Test]
        public void EveryShaderCompiles()
        {
            string[] shaders = AssetDatabase.FindAssets("t:Shader", new[] { "Packages/com.hariko.unity" });
            Assert.IsNotEmpty(shaders);
            foreach (string path in Array.ConvertAll(shaders, AssetDatabase.GUIDToAssetPath))
            {
                var material = Keep(new Material(AssetDatabase.LoadAssetAtPath<Shader>(path)));
                for (int pass = 0; pass < material.passCount; ++pass)
                {
                    ShaderUtil.CompilePass(material, pass, true);
                }
                Assert.IsFalse(ShaderUtil.ShaderHasError(material.shader), path);
            }
        }

        /// <summary>The area that a camera on -z sees, less any that faces away.</summary>
        private static double FrontArea(Mesh mesh)
        {
            Vector3[] vertices = mesh.vertices;
            int[] corners = mesh.triangles;
            double area = 0;
            for (int i = 0; i < corners.Length; i += 3)
            {
                Vector3 a = vertices[corners[i]];
                area -= Vector3.Cross(vertices[corners[i + 1]] - a, vertices[corners[i + 2]] - a).z / 2;
            }
            return area;
        }

        private T Keep<T>(T item) where T : Object
        {
            made.Add(item);
            return item;
        }
    }
}
