using System;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Hariko.Editing
{
    /// <summary>Bakes a prefab or a scene object into an impostor asset, on the CPU.</summary>
    public sealed class ImpostorBakeWindow : EditorWindow
    {
        private static readonly int[] Sizes = { 512, 1024, 2048, 4096 };

        [SerializeField] private GameObject source;
        [SerializeField] private Shader shader;
        [SerializeField] private ViewLayout layout = ViewLayout.Hemi;
        [SerializeField] private int views = 16;
        [SerializeField] private int size = 2048;

        /// <summary>The asset and its parts are in memory, and yours to save or destroy.</summary>
        public static ImpostorAsset Bake(GameObject root, in ImpostorOptions options, Shader shader = null)
        {
            using var builder = new ModelBuilder();
            ImpostorSheet sheet = ImpostorSheet.Bake(ModelReader.Read(root, builder), options, Environment.ProcessorCount);
            return ImpostorImporter.CreateForSaving(sheet, shader);
        }

        [MenuItem("Window/Hariko/Bake Impostor")]
        private static void Open() => GetWindow<ImpostorBakeWindow>("Bake Impostor").source = Selection.activeGameObject;

        private void OnGUI()
        {
            source = (GameObject)EditorGUILayout.ObjectField("Object", source, typeof(GameObject), true);
            shader = (Shader)EditorGUILayout.ObjectField("Shader (optional)", shader, typeof(Shader), false);
            layout = (ViewLayout)EditorGUILayout.EnumPopup("Layout", layout);
            views = EditorGUILayout.IntSlider("Views a side", views, 2, 64);
            size = EditorGUILayout.IntPopup("Atlas size", size, Array.ConvertAll(Sizes, pixels => $"{pixels}"), Sizes);
            using (new EditorGUI.DisabledScope(source == null))
            {
                if (GUILayout.Button("Bake"))
                {
                    BakeAndSave();
                    GUIUtility.ExitGUI();
                }
            }
        }

        private void BakeAndSave()
        {
            string path = EditorUtility.SaveFilePanelInProject("Save impostor", $"{source.name} impostor", "asset", "");
            if (path.Length == 0)
            {
                return;
            }
            ImpostorOptions options = ImpostorOptions.Defaults;
            options.Layout = layout;
            options.Views = views;
            options.Size = size;
            try
            {
                EditorUtility.DisplayProgressBar("Bake Impostor", source.name, 0.5f);
                ImpostorAsset asset = Bake(source, options, shader);
                AssetDatabase.CreateAsset(asset, path);
                foreach (Object part in asset.Parts)
                {
                    AssetDatabase.AddObjectToAsset(part, asset);
                }
                AssetDatabase.SaveAssets();
                EditorGUIUtility.PingObject(asset);
            }
            catch (HarikoException error)
            {
                EditorUtility.DisplayDialog("The bake failed", error.Message, "OK");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }
    }
}
