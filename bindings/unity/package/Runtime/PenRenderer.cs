using System;
using UnityEngine;

namespace Hariko
{
    /// <summary>One stroke that is meshed as it is drawn. Each sample uploads only what lies near the tip.</summary>
    [AddComponentMenu("Hariko/Pen Renderer")]
    public sealed class PenRenderer : MeshComponent
    {
        public StrokeSettings style = new StrokeSettings();
        [Range(0, 1)] public float smoothing = 0.4f;
        public WidthSource widthSource = WidthSource.Pressure;
        [Tooltip("The fraction of the width that is left at no pressure, or at endless speed."), Range(0, 1)]
        public float minWidth = 0.2f;
        [Tooltip("In units a second: where the stroke is halfway to its thinnest."), Min(0.001f)]
        public float thinningSpeed = 10;
        [Tooltip("Curves and a stretched texture span this length until the stroke ends."), Min(0.001f)]
        public float expectedLength = 5;

        private readonly MeshMirror<Vertex> mirror = new MeshMirror<Vertex>();
        private Pen pen;
        private bool changed;

        /// <summary>Erases the last stroke, and starts one with the present settings.</summary>
        public void Begin()
        {
            PenOptions options = PenOptions.Defaults;
            options.Smoothing = smoothing;
            options.WidthSource = widthSource;
            options.MinWidth = minWidth;
            options.ThinningSpeed = thinningSpeed;
            options.ExpectedLength = expectedLength;
            using var pins = new Pins();
            Pen next = Pen.Create(style.ToStyle(pins), options, UnityConventions.FlatFormat);
            pen?.Dispose();
            pen = next;
            mirror.Clear();
            changed = true;
        }

        public void Add(Vector3 worldPosition, float pressure = 1)
        {
            if (pen == null)
            {
                Begin();
            }
            Vector2 position = transform.InverseTransformPoint(worldPosition);
            ReadOnlySpan<PenSample> sample = stackalloc[] { new PenSample(position.ToHariko(), pressure, Time.unscaledTimeAsDouble) };
            pen.Add(sample, default);
            changed = true;
        }

        public void End()
        {
            pen?.End();
            changed = true;
        }

        protected override void Rebuild() => changed = true;

        protected override void Advance()
        {
            if (changed && pen != null)
            {
                mirror.Show(pen);
                Output.Upload(mirror);
            }
            changed = false;
        }

        private void OnDestroy() => pen?.Dispose();
    }
}
