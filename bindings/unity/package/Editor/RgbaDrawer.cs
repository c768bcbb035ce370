using UnityEditor;
using UnityEngine;

namespace Hariko.Editing
{
    /// <summary>A colour picker for the colours of frame points and colour keys, in place of four numbers.</summary>
    [CustomPropertyDrawer(typeof(Rgba))]
    internal sealed class RgbaDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            SerializedProperty Channel(int index) => property.FindPropertyRelative("RGBA".Substring(index, 1));

            using var scope = new EditorGUI.PropertyScope(position, label, property);
            Color32 color = default;
            for (int i = 0; i < 4; ++i)
            {
                color[i] = (byte)Channel(i).intValue;
            }
            EditorGUI.BeginChangeCheck();
            color = EditorGUI.ColorField(position, scope.content, color);
            if (EditorGUI.EndChangeCheck())
            {
                for (int i = 0; i < 4; ++i)
                {
                    Channel(i).intValue = color[i];
                }
            }
        }
    }
}
