using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Hariko.Editing
{
    /// <summary>Shows the fields that a frame's kind uses, and a handle for each point of a custom one.</summary>
    [CustomEditor(typeof(FrameGraphic)), CanEditMultipleObjects]
    public sealed class FrameGraphicEditor : Editor
    {
        private static readonly Dictionary<FrameKind, string[]> ShapeFields = new Dictionary<FrameKind, string[]>
        {
            [FrameKind.Box] = new[] { nameof(FrameGraphic.corner), nameof(FrameGraphic.cornerStyle) },
            [FrameKind.Balloon] = new[] { nameof(FrameGraphic.corner), nameof(FrameGraphic.tailAt), nameof(FrameGraphic.tailWidth), nameof(FrameGraphic.tailTip) },
            [FrameKind.Skewed] = new[] { nameof(FrameGraphic.skew) },
            [FrameKind.Custom] = new[] { nameof(FrameGraphic.pairs), nameof(FrameGraphic.closed), nameof(FrameGraphic.minSize) },
        };

        public override void OnInspectorGUI()
        {
            var graphic = (FrameGraphic)target;
            var hidden = new HashSet<string> { "m_Script", "m_OnCullStateChanged" };
            foreach (string[] fields in ShapeFields.Values)
            {
                hidden.UnionWith(fields);
            }
            hidden.ExceptWith(ShapeFields[graphic.kind]);
            serializedObject.Update();
            DrawPropertiesExcluding(serializedObject, new List<string>(hidden).ToArray());
            serializedObject.ApplyModifiedProperties();

            if (targets.Length == 1 && graphic.kind != FrameKind.Custom && GUILayout.Button("Edit points"))
            {
                Undo.RecordObject(graphic, "Edit frame points");
                Keep(graphic);
            }
        }

        private void OnSceneGUI()
        {
            var graphic = (FrameGraphic)target;
            if (graphic.kind != FrameKind.Custom)
            {
                return;
            }
            using (new Handles.DrawingScope(graphic.transform.localToWorldMatrix))
            {
                FrameShape shape = graphic.Frame.GetShape();
                for (uint pair = 0; pair < shape.Pairs.Length; ++pair)
                {
                    Offer(graphic, new FrameHandle(pair, FrameEdge.Outer), Color.yellow);
                    if (shape.Thickness == 0)
                    {
                        Offer(graphic, new FrameHandle(pair, FrameEdge.Inner), Color.cyan);
                    }
                }
            }
        }

        private static void Offer(FrameGraphic graphic, FrameHandle handle, Color color)
        {
            Handles.color = color;
            if (PointHandle.Dragged(graphic.Frame.HandlePosition(handle, graphic.Size, graphic.Placement).ToUnity(), out Vector2 moved))
            {
                Undo.RecordObject(graphic, "Move frame point");
                graphic.Frame.Drag(handle, moved.ToPoint(), graphic.Size, graphic.Placement);
                Keep(graphic);
            }
        }

        private static void Keep(FrameGraphic graphic)
        {
            graphic.KeepAsCustom();
            PointHandle.Changed(graphic);
        }
    }
}
