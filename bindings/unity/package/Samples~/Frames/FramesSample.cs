using UnityEngine;

namespace Hariko.Samples
{
    /// <summary>Add this to an empty object, and press Play.</summary>
    public sealed class FramesSample : MonoBehaviour
    {
        private FrameGraphic box;

        private void Start()
        {
            gameObject.AddComponent<Canvas>().renderMode = RenderMode.ScreenSpaceOverlay;
            box = Add(FrameKind.Box, -260, new Color(1, 0.8f, 0.3f));
            Add(FrameKind.Balloon, 0, Color.white).wobbleAmplitude = 3;
            Add(FrameKind.Skewed, 260, new Color(1, 0.3f, 0.45f));
        }

        private void Update() => box.rectTransform.sizeDelta = new Vector2(200, 140 + 60 * Mathf.Sin(Time.time));

        private FrameGraphic Add(FrameKind kind, float x, Color color)
        {
            var frame = new GameObject(kind.ToString(), typeof(RectTransform)).AddComponent<FrameGraphic>();
            frame.transform.SetParent(transform, false);
            frame.rectTransform.anchoredPosition = new Vector2(x, 0);
            frame.rectTransform.sizeDelta = new Vector2(200, 140);
            frame.kind = kind;
            frame.color = color;
            frame.fill = new Color(0.1f, 0.1f, 0.2f, 0.9f);
            frame.Refresh();
            return frame;
        }
    }
}
