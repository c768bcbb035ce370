using UnityEngine;

namespace Hariko
{
    /// <summary>
    /// A fading trail behind another object. It is drawn in this object's space, so leave this one still.
    /// </summary>
    [AddComponentMenu("Hariko/Stroke Trail")]
    public sealed class StrokeTrail : BrushComponent
    {
        public Transform target;
        [Tooltip("With a camera, a 3D ribbon that faces it, which takes only the style's width, colour and texture rate. With none, a stroke in x and y.")]
        public Camera facing;
        [Tooltip("In seconds."), Min(0.001f)] public float lifetime = 1;
        [Tooltip("The distance between the points that are kept."), Min(0)] public float spacing = 0.05f;
        [Range(2, 4096)] public int capacity = 128;
        [Tooltip("What multiplies the width at the tail."), Min(0)] public float finalWidth;
        public Color finalColor = new Color(1, 1, 1, 0);

        private readonly MeshMirror<RibbonVertex> ribbonMirror = new MeshMirror<RibbonVertex>();
        private (float, float, int, float, Color) madeWith;
        private Trail trail;
        private Ribbon ribbon;

        /// <summary>For a jump that should leave no streak.</summary>
        public void Clear() => trail?.Clear();

        protected override void Rebuild()
        {
            base.Rebuild();
            // A change of style alone keeps the points.
            var wanted = (lifetime, spacing, capacity, finalWidth, finalColor);
            if (trail != null && wanted.Equals(madeWith))
            {
                return;
            }
            TrailOptions options = TrailOptions.Defaults;
            options.Capacity = (uint)capacity;
            options.Lifetime = lifetime;
            options.Spacing = spacing;
            options.FinalWidth = finalWidth;
            options.FinalColor = finalColor.ToHariko();
            Trail next = Trail.Create(options);
            trail?.Dispose();
            trail = next;
            madeWith = wanted;
        }

        protected override void Advance()
        {
            if (trail == null || !Application.IsPlaying(gameObject))
            {
                return;
            }
            double now = Time.timeAsDouble;
            if (target != null)
            {
                Vector3 head = transform.InverseTransformPoint(target.position);
                trail.MoveTo(head.x, head.y, facing != null ? head.z : 0, now);
            }
            if (facing == null)
            {
                trail.Draw(now, Brush, Batch);
                ShowBatch();
                return;
            }
            RibbonStyle ribbonStyle = RibbonStyle.Defaults;
            ribbonStyle.Width = style.width;
            ribbonStyle.Color = style.color.ToHariko();
            ribbonStyle.TextureRate = style.textureRate;
            ribbonStyle.TextureOffset = style.textureOffset;
            Vector4 eye = facing.transform.localToWorldMatrix * (facing.orthographic ? new Vector4(0, 0, -1, 0) : new Vector4(0, 0, 0, 1));
            ribbon ??= Ribbon.Create();
            RibbonView view = ribbon.Build(trail.Points(now), ribbonStyle, (transform.worldToLocalMatrix * eye).ToHariko());
            ribbonMirror.Replace(view.Vertices, view.Indices);
            Output.Upload(ribbonMirror);
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            trail?.Dispose();
            ribbon?.Dispose();
            trail = null;
            ribbon = null;
        }
    }
}
