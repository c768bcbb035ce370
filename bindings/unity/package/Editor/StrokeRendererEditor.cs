using UnityEditor;
using UnityEngine;

namespace Hariko.Editing
{
    /// <summary>A handle for each point of a stroke.</summary>
    [CustomEditor(typeof(StrokeRenderer)), CanEditMultipleObjects]
    public sealed class StrokeRendererEditor : Editor
    {
        private void OnSceneGUI()
        {
            var stroke = (StrokeRenderer)target;
            using var scope = new Handles.DrawingScope(Color.yellow, stroke.transform.localToWorldMatrix);
            for (int i = 0; i < stroke.points.Length; ++i)
            {
                if (PointHandle.Dragged(stroke.points[i], out Vector2 moved))
                {
                    Undo.RecordObject(stroke, "Move stroke point");
                    stroke.points[i] = moved;
                    stroke.Refresh();
                    PointHandle.Changed(stroke);
                }
            }
        }
    }
}
