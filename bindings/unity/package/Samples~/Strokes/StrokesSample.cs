using UnityEngine;

namespace Hariko.Samples
{
    /// <summary>Add this to an empty object in a scene with the default camera, press Play, and drag to draw.</summary>
    public sealed class StrokesSample : MonoBehaviour
    {
        private StrokeRenderer outline;
        private PenRenderer pen;
        private Transform comet;

        private void Start()
        {
            outline = new GameObject("Outline").AddComponent<StrokeRenderer>();
            outline.points = new[] { new Vector2(-5, -2), new Vector2(5, -2), new Vector2(5, 4), new Vector2(-5, 4) };
            outline.closed = true;
            outline.style.dashes = new[] { 0.4f, 0.3f };

            comet = new GameObject("Comet").transform;
            var trail = new GameObject("Trail").AddComponent<StrokeTrail>();
            trail.target = comet;
            trail.style.width = 0.4f;
            trail.style.color = new Color(1, 0.7f, 0.2f);

            pen = new GameObject("Pen").AddComponent<PenRenderer>();
            pen.widthSource = WidthSource.Speed;
            pen.style.width = 0.3f;
        }

        private void Update()
        {
            comet.position = new Vector3(4 * Mathf.Sin(2 * Time.time), 1 + 2 * Mathf.Sin(3 * Time.time), 0);
            outline.style.dashOffset = Time.time;
            outline.Refresh();
        }

        // OnGUI gets no input if the player settings' Active Input Handling is the Input System alone. Choose Both.
        private void OnGUI()
        {
            Event input = Event.current;
            if (input.type == EventType.MouseDown)
            {
                pen.Begin();
            }
            if (input.type == EventType.MouseDown || input.type == EventType.MouseDrag)
            {
                Camera view = Camera.main;
                pen.Add(view.ScreenToWorldPoint(new Vector3(input.mousePosition.x, Screen.height - input.mousePosition.y, -view.transform.position.z)));
            }
        }
    }
}
