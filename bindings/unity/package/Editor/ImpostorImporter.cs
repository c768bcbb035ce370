using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hariko.Editing
{
    /// <summary>Imports the folder that <c>hariko impostor</c> writes, by its impostor.json.</summary>
    [ScriptedImporter(2, new[] { "impostor" }, new[] { "json" })]
    public sealed class ImpostorImporter : ScriptedImporter
    {
        private const string DefaultShader = "Packages/com.hariko.unity/Shaders/Materials/Impostor diffuse.shader";

        [Tooltip("One of Hariko/Impostor. With none, diffuse.")] public Shader shader;

        /// <summary>Its maps keep their pixels until they are saved, and load without a copy in main memory.</summary>
        internal static ImpostorAsset CreateForSaving(ImpostorSheet sheet, Shader shader)
        {
            var asset = ImpostorAsset.Create(sheet, shader != null ? shader : AssetDatabase.LoadAssetAtPath<Shader>(DefaultShader), readable: true);
            foreach (Texture2D map in asset.maps)
            {
                using var serialized = new SerializedObject(map);
                serialized.FindProperty("m_IsReadable").boolValue = false;
                serialized.ApplyModifiedPropertiesWithoutUndo();
            }
            return asset;
        }

        public override void OnImportAsset(AssetImportContext ctx)
        {
            string folder = Path.GetDirectoryName(ctx.assetPath).Replace('\\', '/');
            // The maps are read from their files, as Unity's own import would compress and rescale them.
            var decoded = new Texture2D(1, 1, TextureFormat.RGBA32, false, true);
            using var pins = new Pins();
            ImageView ReadImage(string file)
            {
                string path = $"{folder}/{file}";
                ctx.DependsOnSourceAsset(path);
                if (!decoded.LoadImage(File.ReadAllBytes(FileUtil.GetPhysicalPath(path))))
                {
                    throw new InvalidDataException($"{file} is not a PNG");
                }
                pins.Dispose();
                return ImageView.Of(pins.Copy<Rgba>(TexturePixels.Read(decoded)), decoded.width, decoded.height, bottomFirst: true);
            }

            try
            {
                using Stream json = File.OpenRead(FileUtil.GetPhysicalPath(ctx.assetPath));
                ImpostorSheet sheet = ImpostorFile.Read(json, ReadImage);
                ctx.DependsOnArtifact(shader != null ? AssetDatabase.GetAssetPath(shader) : DefaultShader);
                var asset = CreateForSaving(sheet, shader);
                ctx.AddObjectToAsset("Impostor", asset);
                ctx.SetMainObject(asset);
                foreach (Object part in asset.Parts)
                {
                    ctx.AddObjectToAsset(part.name, part);
                }
            }
            catch (Exception error) when (error is IOException || error is InvalidDataException || error is ArgumentException || error is HarikoException)
            {
                ctx.LogImportError($"{ctx.assetPath}: {error.Message}");
            }
            finally
            {
                DestroyImmediate(decoded);
            }
        }
    }

    /// <summary>Unity imports .json as text, so each impostor.json is handed over once.</summary>
    internal sealed class ImpostorFinder : AssetPostprocessor
    {
        private static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (string path in imported)
            {
                if (Path.GetFileName(path) == "impostor.json" && AssetDatabase.GetImporterOverride(path) == null)
                {
                    AssetDatabase.SetImporterOverride<ImpostorImporter>(path);
                }
            }
        }
    }
}
