using System;
using UnityEngine;
using UnityEngine.UI;

namespace Hariko
{
    public enum FrameKind
    {
        Box,
        Balloon,
        Skewed,
        Custom,
    }

    /// <summary>A UI frame with no texture, which batches with the rest of its canvas.</summary>
    [AddComponentMenu("Hariko/Frame Graphic"), RequireComponent(typeof(CanvasRenderer))]
    public sealed class FrameGraphic : MaskableGraphic
    {
        /// <summary>VertexHelper refuses more.</summary>
        private const int MostVertices = 64999;

        public FrameKind kind = FrameKind.Box;
        [Tooltip("For a custom frame, 0 uses its inner points."), Min(0)] public float thickness = 4;
        [Min(0)] public float corner = 16;
        public CornerStyle cornerStyle;
        [Range(-0.99f, 0.99f)] public float skew = 0.15f;
        [Range(0.01f, 0.99f)] public float tailAt = 0.3f;
        [Min(0)] public float tailWidth = 24;
        public Vector2 tailTip = new Vector2(-16, -28);
        [Tooltip("Points are fractions of the size, plus offsets that keep their length.")]
        public FramePair[] pairs = Array.Empty<FramePair>();
        public bool closed = true;
        [Tooltip("Below this size, offsets and thickness shrink.")] public Vector2 minSize;

        public Color fill = Color.clear;
        [Tooltip("The width of the anti-aliasing ramp, in screen pixels."), Min(0)] public float fringe = 1;
        [Min(0)] public float wobbleAmplitude;
        [Min(1)] public float wobbleWavelength = 160;
        [Tooltip("In cycles a second.")] public float wobbleFrequency = 0.5f;
        [Range(0, 1)] public float reveal = 1;

        private Frame frame;
        private PagedMesh batch;
        private float drawnScale;

        // The older way makes each mesh effect, such as Shadow, read the mesh back.
        public FrameGraphic() => useLegacyMeshGeneration = false;

        /// <summary>The shape that the fields describe. It is replaced by <see cref="Refresh"/>.</summary>
        public Frame Frame => frame ??= MakeFrame();

        /// <summary>From the frame's space to the RectTransform's.</summary>
        public Affine Placement => new Affine(new Point(1, 0), new Point(0, 1), GetPixelAdjustedRect().min.ToPoint());

        public Vec2 Size => GetPixelAdjustedRect().size.ToHariko();

        private float CanvasScale => canvas != null && canvas.scaleFactor > 0 ? canvas.scaleFactor : 1;

        /// <summary>Call this after changing the shape from a script. For the rest, SetVerticesDirty is enough.</summary>
        public void Refresh()
        {
            frame?.Dispose();
            frame = null;
            SetVerticesDirty();
        }

        /// <summary>Copies <see cref="Frame"/>'s shape into the custom fields.</summary>
        public void KeepAsCustom()
        {
            FrameShape shape = Frame.GetShape();
            pairs = shape.Pairs.ToArray();
            closed = shape.Closed;
            thickness = shape.Thickness;
            minSize = shape.MinSize.ToUnity();
            kind = FrameKind.Custom;
            SetVerticesDirty();
        }

        protected override void OnPopulateMesh(VertexHelper vh)
        {
            vh.Clear();
            FrameOptions options = FrameOptions.Defaults;
            options.Size = Size;
            options.Transform = Placement;
            options.Color = color.ToHariko();
            options.Fill = fill.ToHariko();
            options.Fringe = fringe;
            options.CanvasScale = CanvasScale;
            options.Wobble = new Wobble(wobbleAmplitude, wobbleWavelength, Time.unscaledTimeAsDouble * wobbleFrequency, 0);
            options.RevealTo = reveal;
            batch ??= PagedMesh.Create(UnityConventions.FlatFormat);
            batch.Clear();
            Frame.Draw(options, batch);
            foreach (ref readonly Page page in batch.Pages())
            {
                if (page.Vertices.Length > MostVertices)
                {
                    throw new InvalidOperationException($"{name} needs {page.Vertices.Length} vertices, and a graphic may have {MostVertices}.");
                }
                foreach (ref readonly Vertex vertex in page.Vertices)
                {
                    vh.AddVert(vertex.Position.ToUnity(), vertex.Color.ToUnity(), vertex.Uv.ToUnity());
                }
                Slice<uint> indices = page.Indices32;
                for (int i = 0; i < indices.Length; i += 3)
                {
                    vh.AddTriangle((int)indices[i], (int)indices[i + 1], (int)indices[i + 2]);
                }
            }
        }

        protected override void OnDidApplyAnimationProperties()
        {
            base.OnDidApplyAnimationProperties();
            Refresh();
        }

        protected override void OnDisable()
        {
            base.OnDisable();
            frame?.Dispose();
            batch?.Dispose();
            frame = null;
            batch = null;
        }

#if UNITY_EDITOR
        protected override void OnValidate()
        {
            base.OnValidate();
            Refresh();
        }
#endif

        private void Update()
        {
            // A CanvasScaler changes the size of a pixel, and so of the fringe, without telling its graphics.
            float scale = CanvasScale;
            if (scale != drawnScale || (wobbleAmplitude > 0 && wobbleFrequency != 0))
            {
                drawnScale = scale;
                SetVerticesDirty();
            }
        }

        private Frame MakeFrame()
        {
            switch (kind)
            {
                case FrameKind.Balloon:
                    BalloonFrame balloon = BalloonFrame.Defaults;
                    balloon.Thickness = thickness;
                    balloon.Radius = corner;
                    balloon.TailAt = tailAt;
                    balloon.TailWidth = tailWidth;
                    balloon.TailTip = tailTip.ToHariko();
                    return Frame.CreateBalloon(balloon);
                case FrameKind.Skewed:
                    return Frame.CreateSkewed(skew, thickness);
                case FrameKind.Custom when pairs.Length >= 2:
                    using (var pins = new Pins())
                    {
                        FrameShape shape = FrameShape.Defaults;
                        shape.Pairs = pins.Pin(pairs);
                        shape.Closed = closed;
                        shape.Thickness = thickness;
                        shape.MinSize = minSize.ToHariko();
                        return Frame.Create(shape);
                    }
                default:
                    BoxFrame box = BoxFrame.Defaults;
                    box.Thickness = thickness;
                    box.Corner = corner;
                    box.CornerStyle = cornerStyle;
                    return Frame.CreateBox(box);
            }
        }
    }
}
