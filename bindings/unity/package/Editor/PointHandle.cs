using UnityEditor;
using UnityEngine;

namespace Hariko.Editing
{
    /// <summary>A dot in the scene view that slides in x and y.</summary>
    internal static class PointHandle
    {
        public static bool Dragged(Vector2 position, out Vector2 moved)
        {
            float size = 0.04f * HandleUtility.GetHandleSize(position);
            EditorGUI.BeginChangeCheck();
            moved = Handles.Slider2D(position, Vector3.forward, Vector3.right, Vector3.up, size, Handles.DotHandleCap, Vector2.zero);
            return EditorGUI.EndChangeCheck();
        }

        /// <summary>Keeps a change in a prefab instance, and redraws.</summary>
        public static void Changed(Object edited)
        {
            PrefabUtility.RecordPrefabInstancePropertyModifications(edited);
            EditorApplication.QueuePlayerLoopUpdate();
        }
    }
}
